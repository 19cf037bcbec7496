#!/usr/bin/env bash
# Sampled loops, shared memory and shared calls.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

for flags in "-no-pie -fno-pie" -pie; do
    # shellcheck disable=SC2086
    compile programs/large_studies.c -Wshadow $flags
    run -np 2 --cfg=smpi/auto-shared-malloc-thresh:4MiB ./large_studies automatic
    expect_ok
done

run_exactly -np 1000 -platform million.xml --cfg=smpi/wtime:0 ./large_studies gigabytes
expect_between time "2e-6 + 2^30 / 12.5e9" "3e-6 + 2^30 / 12.5e9"
expect_between mappings 1 20000

run_exactly -np 6 ./large_studies reductions
expect_ok
run_exactly -np 2 ./large_studies detached
expect_ok

for case in partial calls samples; do
    run_exactly -np 3 -platform one_link.xml ./large_studies $case
    expect_ok
done
run -np 2 ./large_studies pause_measurement
expect_ok
run -np 3 --cfg=smpi/shared-malloc:local ./large_studies local
expect_ok
run -np 2 --cfg=smpi/shared-malloc:no ./large_studies unshared
expect_ok

refuses() {
    attempt smpirun -np 2 ./large_studies "$1"
    expect_error 1 "$2"
}
refuses sampled_barrier "inside a sampled loop"
refuses bad_ranges "offsets[1] = 40"
refuses double_free "no block of shared memory"
