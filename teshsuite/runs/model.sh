#!/usr/bin/env bash
# Dates of one message and of computation, derived by hand from docs/model.md. Microseconds.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile workloads/protocol.c

as_simgrid() {
    run_exactly -np 2 -defaults simgrid -platform one_link.xml "$@"
}

# A lone flow on a shared link leaves 5 % to its own cross-traffic.
as_simgrid ./protocol send 1024 0 0 receiver
expect_us "50 * 1.9503 + 1040 * 1.05 / (125 * 0.341987)"
as_simgrid ./protocol send 241 0 0 receiver
expect_us "50 * 2.01467 + 257 * 1.05 / (125 * 0.812084)"
as_simgrid ./protocol send 242 0 0 receiver
expect_us "50 * 1.95341 + 258 * 1.05 / (125 * 0.338112)"
as_simgrid --cfg=network/model:LV08 ./protocol send 1000000 0 0 receiver
expect_us "50 * 13.01 + 1000016 * 1.05 / (125 * 0.97)"
as_simgrid --cfg=network/model:CM02,network/TCP-gamma:1000 ./protocol send 1000000 0 0 receiver
expect_us "50 + 1000016 / (1000 / (2 * 50))"

# The receive is posted at 1000. A detached message waits for it, and a small one does not.
as_simgrid ./protocol send 1024 0 1000 sender
expect_us 0
as_simgrid ./protocol send 1024 0 1000 receiver
expect_us 1123.0598
as_simgrid --cfg=smpi/async-small-thresh:2000 ./protocol send 1024 0 1000 receiver
expect_us 1000
as_simgrid ./protocol send 65536 0 1000 sender
expect_us "1000 + 50 * 11.6436 + 65552 * 1.05 / (125 * 0.940694)"
as_simgrid ./protocol ssend 1024 0 1000 sender
expect_us 1123.0598
as_simgrid ./protocol bsend 65536 0 1000 sender
expect_us 0

overheads=--cfg=smpi/os:0:1e-5:1e-9,smpi/ois:0:2e-5:0,smpi/or:0:4e-5:2e-9
as_simgrid "$overheads" ./protocol send 1024 0 0 receiver
expect_us "11.024 + 123.0598 + 42.048"
as_simgrid "$overheads" ./protocol isend 1024 0 0 sender
expect_us 20
sed 's|bb_lat="50us"/>|bb_lat="50us"><prop id="smpi/ois" value="0:3us"/></cluster>|' one_link.xml >slow.xml
as_simgrid "$overheads" -platform slow.xml ./protocol isend 1024 0 0 sender
expect_us 3

# Our defaults: the declared figures, small messages that leave at once, and a loopback.
printf 'n0\nn1\n' >apart
run_exactly -platform one_link.xml -hostfile apart ./protocol send 1000000 0 0 receiver
expect_us "50 + 1000016 / 125"
expect_in err "network model plain, selector mpich4"
run_exactly -platform one_link.xml -hostfile apart --cfg=smpi/bw-factor:0.5 ./protocol send 1024 0 0 receiver
expect_us "50 + 1040 / 62.5"
run_exactly -platform one_link.xml -hostfile apart ./protocol send 1024 0 1000 receiver
expect_us 1000
run_exactly -np 2 -platform one_link.xml ./protocol send 1000000 0 0 receiver
expect_us "1000016 / 10000"
run_exactly -np 2 -bandwidth 1GBps -latency 3us ./protocol send 984 0 0 receiver
expect_us "2 * 3 + 1"

# 1, 2 and 3 Gflop on two cores: at 2/3 of a core until 1.5 s, then freely.
echo n0:3 >crowded
run_exactly -platform one_link.xml -hostfile crowded ./protocol flops 1e9
expect_us 3.5e6
expect_in err "Simulated time: 103.5 seconds."

# Overheads are paid in the order of arrival. Both messages of 1,016 bytes leave at once; that of
# rank 2 stays on the root's host, so its 1000 us cover the other's journey.
compile workloads/collective.c
printf 'n0\nn1\nn0\n' >two_near
run_exactly -platform one_link.xml -hostfile two_near --cfg=smpi/gather:flat,smpi/or:0:1ms,smpi/wtime:0 \
    ./collective gather 1000
expect_us "1016 / 10000 + 2 * 1000"

# Small messages of 8 us each go in turn, or else all share the link until the end.
compile programs/timings.c
run_exactly -platform one_link.xml -hostfile apart ./timings stream
expect_us "50 + 10 * 8"
run_exactly -platform one_link.xml -hostfile apart --cfg=smpi/async-small-in-turn:no ./timings stream
expect_us "50 + 100 * 8"

# As in MPICH, a collective does not wait for data that do not exist.
run_exactly -np 2 ./timings empty
expect_us 0
