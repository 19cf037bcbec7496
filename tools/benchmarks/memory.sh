#!/usr/bin/env bash
# usage: tools/benchmarks/memory.sh
# Sends 100 million messages. Fails if the process grows by over 1 MiB after the first tenth.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

build commands
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

build/bin/smpicc -O2 teshsuite/programs/appetite.c -o "$scratch/appetite"
build/bin/smpirun -quiet -np 64 --cfg=smpi/simulate-computation:no "$scratch/appetite" steady 100000000 | awk '
    { kib[$1] = $2 }
    END {
        printf "100 million messages: %d KiB resident, %d KiB more than after 10 million\n", kib["resident"], kib["growth"]
        exit !("growth" in kib) || kib["growth"] > 1024
    }'
