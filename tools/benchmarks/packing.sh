#!/usr/bin/env bash
# usage: tools/benchmarks/packing.sh
# MPI_Pack and MPI_Unpack beside MPICH's, on one binary. Fails if a layout is over 10 % slower,
# which is the noise of two equal copies, or if the geometric mean is slower at all.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

build commands mpich libmpich-dev
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export LC_ALL=C

mpicc.mpich -O2 teshsuite/workloads/packing.c -o "$scratch/packing"
build/bin/smpirun -quiet -np 1 --cfg=smpi/simulate-computation:no "$scratch/packing" >"$scratch/ours"
"$scratch/packing" | grep '^layout ' >"$scratch/theirs"
paste "$scratch/ours" "$scratch/theirs" | awk '
    BEGIN { printf "%-22s %7s %7s %6s %7s %7s %6s\n", "GB/s", "pack", "MPICH", "ratio", "unpack", "MPICH", "ratio" }
    {
        is_slow = $3 < 0.9 * $7 || $4 < 0.9 * $8
        printf "%-22s %7.2f %7.2f %6.2f %7.2f %7.2f %6.2f%s\n", $2, $3, $7, $3 / $7, $4, $8, $4 / $8,
            is_slow ? "  MISSED" : ""
        missed += is_slow
        sum += log($3 / $7) + log($4 / $8)
    }
    END {
        printf "geometric mean of the ratios: %.2f\n", exp(sum / 2 / NR)
        exit missed || sum < 0
    }'
