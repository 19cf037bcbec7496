#!/usr/bin/env bash
# The examples give their answers.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile ../examples/pi.c
run -np 64 ./pi
expect_whole out "pi is 3.1415926536, from 64 ranks"

# 20 us, then 1,048,592 bytes at 1.25 GB/s.
compile ../examples/pingpong.c
run_exactly -np 17 -platform "$tests/../platforms/ethernet.xml" ./pingpong
expect_in out "1048576 bytes     858.87 us"

# 1e12 flops on four cores of 1 Gflop/s, and messages that count for less than a millisecond.
compile ../examples/skeleton.c
run_exactly -np 4 -platform one_link.xml ./skeleton
expect_in out "4 ranks: 250.000"
