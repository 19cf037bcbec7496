#!/usr/bin/env bash
# A failure gives a status other than 0, names its rank, and loses no output.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/failures.c

# expect_failure HOW STATUS MESSAGE [flags]
expect_failure() {
    attempt smpirun -np 3 --cfg=smpi/simulate-computation:no "${@:4}" ./failures "$1"
    expect_status "$2"
    expect_in err "$3"
    sort out >sorted
    expect_whole sorted $'rank 0 was here\nrank 1 was here\nrank 2 was here'
}

expect_failure recv 3 "rank 1 on node-1 waits in MPI_Recv"
expect_in err "rank 2 on node-2 waits in MPI_Barrier"
expect_failure probe 3 "rank 1 on node-1 waits in MPI_Probe"
expect_failure probe 3 "rank 1 on node-1 waits in MPI_Probe" -defaults simgrid
expect_failure abort5 5 "rank 1 on node-1 called MPI_Abort with code 5"
expect_failure abort0 1 "called MPI_Abort with code 0"
expect_failure abort256 1 "called MPI_Abort with code 256"
expect_failure segv 139 "rank 1 on node-1 crashed with signal 11"
expect_failure raise 134 "rank 1 on node-1 crashed with signal 6"
expect_failure overflow 139 "rank 1 on node-1 overflowed its stack"
expect_failure exit 7 "rank 1 on node-1 exited with status 7"
expect_failure exit-polled 7 "rank 1 on node-1 exited with status 7"
expect_failure exit-slept 7 "rank 1 on node-1 exited with status 7"
expect_failure pipe 141 "rank 1 on node-1 was interrupted by signal 13"
expect_failure exec 1 "rank 1 on node-1 calls exec"
expect_failure pthread_exit 0 "Simulated time: "
expect_failure errx 9 "rank 1 on node-1 exited with status 9"
expect_failure return 1 "rank 1 on node-1 exited with status 256"
expect_failure thread 1 "rank 1 on node-1 still has a thread running"
expect_failure rank 1 "in MPI_Send, rank 1 on node-1 failed with MPI_ERR_RANK"
expect_in err "dest is 99, outside 0 to 2"
expect_failure mismatch 1 "in MPI_Bcast, rank 1 on node-1 makes another collective call"
run -np 3 --cfg=smpi/errors-are-fatal:no ./failures rank

attempt sh -c 'smpirun -np 3 ./failures none >/dev/full'
expect_status 1
expect_in err "could not be written"

compile programs/unflushed.cpp
attempt smpirun -np 3 ./unflushed
expect_status 134
expect_in err "on purpose"
expect_in err "rank 1 on node-1 crashed"
sort out >sorted
expect_whole sorted $'rank 0 was here\nrank 1 was here\nrank 2 was here'
