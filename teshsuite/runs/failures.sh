#!/usr/bin/env bash
# A failure gives a status other than 0, names its rank, and loses no output.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/failures.c

frame() {
    expect_line err "  #$1 go_wrong at *$(line_of failures.c "$2")"
}

# expect_failure HOW STATUS MESSAGE [flags]
expect_failure() {
    attempt smpirun -np 3 --cfg=smpi/simulate-computation:no "${@:4}" ./failures "$1"
    expect_error "$2" "$3"
    sort out >sorted
    expect_whole sorted $'rank 0 was here\nrank 1 was here\nrank 2 was here'
}

expect_failure recv 3 "rank 1 on node-1 waits in MPI_Recv"
expect_in err "rank 0 on node-0 waits in MPI_Barrier"
expect_failure probe 3 "rank 1 on node-1 waits in MPI_Probe"
expect_failure probe 3 "rank 1 on node-1 waits in MPI_Probe" -defaults simgrid
expect_failure abort5 5 "rank 1 on node-1 called MPI_Abort with code 5"
expect_failure abort0 1 "called MPI_Abort with code 0"
expect_failure abort256 1 "called MPI_Abort with code 256"
expect_failure segv 139 "rank 1 on node-1 crashed with signal 11"
expect_in err "cause: a write to address 0x0, through a null pointer"
frame 0 segv
expect_failure jump 139 "cause: a jump to address 0x0"
frame 0 jump
expect_failure bad-buffer 139 "in MPI_Send, rank 1 on node-1 crashed with signal 11"
expect_in err "call: MPI_Send(buf=0x10, count=1,"
frame "[01]" bad-buffer
expect_failure divide 136 "cause: an integer division by zero"
expect_failure assert 134 "cause: a failed assertion"
frame 1 assert
expect_failure free 134 "a block freed twice"
expect_failure raise 134 "rank 1 on node-1 crashed with signal 6"
expect_failure overflow 139 "rank 1 on node-1 overflowed its stack"
expect_in err "--cfg=contexts/stack-size:N"
expect_in err "#1 recurse at"
expect_failure exit 7 "rank 1 on node-1 exited with status 7"
frame 0 exit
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
expect_line err "  call: MPI_Send(buf=0x*, count=1, datatype=MPI_INT, dest=99, tag=0, comm=MPI_COMM_WORLD)"
frame 0 rank
run -np 3 --cfg=smpi/errors-are-fatal:no ./failures rank

attempt sh -c 'smpirun -np 3 ./failures none >/dev/full'
expect_error 1 "could not be written"

compile programs/unflushed.cpp
attempt smpirun -np 3 ./unflushed
expect_error 134 "on purpose"
expect_in err "rank 1 on node-1 crashed"
expect_in err "cause: an exception that nothing caught"
expect_line err "  #1 main at *unflushed.cpp:*"
sort out >sorted
expect_whole sorted $'rank 0 was here\nrank 1 was here\nrank 2 was here'

# Without -g, the functions still have their names.
compile programs/failures.c -g0 -O0
expect_failure segv 139 "#0 go_wrong in failures"
expect_failure recv 3 "waits in MPI_Recv from go_wrong"
