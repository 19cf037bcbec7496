#!/usr/bin/env bash
# A lack of memory is told plainly, and a long run needs no more than a short one.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/appetite.c

# limited FLAG KIB ARGUMENTS...
limited() {
    attempt bash -c "ulimit $1 $2; exec smpirun ${*:3}"
}

# 1,000 stacks of 8 MiB, each with 64 KiB of guard, are 7.87 GiB.
for flag in -v -d; do
    limited $flag 1048576 -np 1000 ./appetite none
    expect_status 2
    expect_line err "smpirun: error: 1000 ranks need at least 7.87 GiB of address space (8.06 MiB each), and ulimit $flag allows 1 GiB"
    limited $flag 1048576 -np 1000 "$(grep -o -- '--cfg=.*' err)" ./appetite none
    expect_status 0
done
attempt smpirun -np 100000 --cfg=contexts/stack-size:16777216 ./appetite none
expect_status 2
expect_line err "smpirun: error: 100000 ranks need at least * of address space (16 GiB each), and the processor allows 128 TiB"

# A rank needs over 8 KiB, which few machines have for so many.
if (($(awk '/^(MemTotal|SwapTotal):/ { kib += $2 } END { print kib }' /proc/meminfo) < 8 * 16000000)); then
    attempt smpirun -np 16000000 ./appetite none
    expect_status 2
    expect_line err "smpirun: error: 16000000 ranks need at least * of memory (* KiB each), and * allows *"
    expect_line err "  hint: at most * fit, before the program's own data"
fi

limited -v 300000 -np 2 ./appetite flood
expect_status 1
expect_whole out started
expect_line err "smpirun: error: at * s in MPI_Send, rank ? on node-? ran out of memory: *"
expect_in err "ulimit -v allows 300000 KiB"

limited -v 300000 -np 2 ./appetite hoard
expect_status 139
expect_line err "  hint: memory had been refused; ulimit -v allows 300000 KiB for all the ranks"

# One byte lost for each message would be 879 KiB. tools/benchmarks/memory.sh sends 100 million.
run_exactly -np 16 ./appetite steady 1000000
expect_between growth -4096 256
