#!/usr/bin/env bash
# Real computation is charged, on cores of the platform's speed; nothing else is.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/computation.c

run -np 2 ./computation
expect_between computing 0.8 1.25
expect_between copying 0 0.2
expect_between waiting 0 0.2

# The real machine is said to be twice as fast as the hosts, and two ranks then share one core.
sed 's/core="2"/core="1"/' one_link.xml >single.xml
run -np 2 -platform single.xml --cfg=smpi/host-speed:2Gf ./computation
expect_between computing 1.6 2.5
expect_in err "real machine: 2 Gflop/s (smpi/host-speed)"
echo n0:2 >crowded
run -platform single.xml -hostfile crowded --cfg=smpi/host-speed:2Gf ./computation
expect_between computing 2.5 5

run_exactly -np 2 ./computation
expect_between computing 0 1e-4

# The measured speed is kept, and what is kept is used.
export XDG_CACHE_HOME=$scratch/cache
compile workloads/protocol.c
run ./protocol flops 0
echo 4000000000 >"$(echo cache/maquette/host-speed-*)"
run_exactly ./protocol flops 2e9
expect_in err "real machine: 4 Gflop/s (measured)"
expect_us 500000
