#!/usr/bin/env bash
# The checks that every run makes.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/misuse.c

# expect_misuse HOW PATTERN
expect_misuse() {
    attempt smpirun -np 3 --cfg=smpi/simulate-computation:no ./misuse "$1"
    expect_status 1
    expect_line err "smpirun: error: at * s$2"
}

bcast="rank 0, which called MPI_Bcast at *$(line_of misuse.c bcast)"
expect_misuse operation " in MPI_Barrier, rank 2 on node-2 makes another collective call than $bcast"
expect_misuse form " in MPI_Ibcast, rank 2 on node-2 makes another collective call than $bcast"
expect_misuse root " in MPI_Bcast, rank 2 on node-2 gives root 1, unlike $bcast with root 0"
expect_misuse size " in MPI_Bcast, rank 2 on node-2 gives a size of 8 bytes, unlike $bcast with 4 bytes"
expect_line err "  #0 differ at *$(line_of misuse.c bcast)"
expect_misuse reduction "*rank 2 on node-2 reduces with MPI_MAX, unlike *$(line_of misuse.c allreduce) with MPI_SUM"
expect_misuse total " in MPI_Gather, rank 0 on node-0 sends and receives blocks of different sizes: 4 and 12 bytes"
expect_misuse finalize ", rank 2 on node-2 ended without calling MPI_Finalize"

run -np 3 ./misuse unreceived
expect_line err "smpirun: warning: * 3 messages never received"
expect_line err "  4 bytes from rank 2 to rank 0 with tag 5 on MPI_COMM_WORLD, sent at *$(line_of misuse.c unreceived), and 2 more from there"

run -np 3 -quiet ./misuse none
expect_whole err ""
