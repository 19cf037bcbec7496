#!/usr/bin/env bash
# MPI_Pack and MPI_Unpack beside MPICH's, on one binary.
# Fails if a layout is over 10 % slower, which is the noise of two equal copies, or if the geometric
# mean is slower at all.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

require_packages mpich libmpich-dev
mpicc.mpich -O2 "$root/teshsuite/workloads/packing.c" -o packing
"$ours/smpirun" -quiet -np 1 "$NO_COMPUTATION" ./packing >simulated
./packing | grep '^layout ' >real

printf '%-22s %7s %7s %6s %7s %7s %6s\n' GB/s pack MPICH ratio unpack MPICH ratio
paste simulated real | while read -r _ layout pack unpack _ _ real_pack real_unpack; do
    pack_ratio=$(calculate "$pack / $real_pack" | tee -a ratios)
    unpack_ratio=$(calculate "$unpack / $real_unpack" | tee -a ratios)
    printf '%-22s %7.2f %7.2f %6.2f %7.2f %7.2f %6.2f\n' "$layout" "$pack" "$real_pack" "$pack_ratio" \
        "$unpack" "$real_unpack" "$unpack_ratio"
    require "$pack_ratio >= 0.9 && $unpack_ratio >= 0.9" "over 10 % slower"
done
mean=$(geometric_mean ratios)
echo "geometric mean of the ratios: $mean"
require "$mean >= 1" "slower than MPICH"
