#!/usr/bin/env bash
# usage: tools/benchmarks/collectives.sh
# Compares the algorithms of allreduce on 1,024 ranks of a fat-tree. Fails if that takes over 30 s.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

build commands
SECONDS=0
build/bin/smpicoll allreduce -sizes 8,1024,1048576 -platform <(
    echo '<platform><cluster id="c" prefix="n" suffix="" radical="0-1023" speed="1Gf" bw="12.5GBps"
          lat="1us" topology="FAT_TREE" topo_parameters="3;16,8,8;1,8,4;1,1,1"/></platform>'
) | grep -A 1 ^allreduce
echo "smpicoll took $SECONDS s"
((SECONDS <= 30))
