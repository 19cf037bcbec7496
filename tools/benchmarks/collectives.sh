#!/usr/bin/env bash
# smpicoll on the algorithms of allreduce, with 1,024 ranks of a fat-tree.
# Fails if that takes over 30 s.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

cluster fat-tree 1024 "$FAT_TREE_OF_1024"
measure 1 "$ours/smpicoll" allreduce -sizes 8,1024,1048576 -platform fat-tree.xml
grep -A 1 ^allreduce out
printf 'smpicoll took %.1f s\n' "$seconds"
require "$seconds <= 30" "over 30 s"
