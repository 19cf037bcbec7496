#!/usr/bin/env bash
# A deadlock is explained, and a loop of polls that would end is never taken for one.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/deadlocks.c

at() {
    echo "at *$(line_of deadlocks.c "$1")"
}

expect_deadlock() {
    attempt smpirun --cfg=smpi/simulate-computation:no "$@"
    expect_status 3
    expect_line err "smpirun: error: deadlock at * s: *"
}

expect_deadlock -np 10000 ./deadlocks ring
expect_line err "  cycle: rank 0 waits for rank 1, which waits for rank 2, * through 10000 ranks, to rank 0"
expect_line err "  rank 0 on node-0 waits in MPI_Recv $(at receive), like 9999 more: ranks 1-9999"
expect_line err "    call: MPI_Recv(buf=0x*, count=1, datatype=MPI_INT, source=1, tag=7, comm=MPI_COMM_WORLD)"
expect_line err "    #1 ring $(at ring)"
expect_line err "    #2 main $(at main)"
(($(wc -l <err) <= 24)) || fail "the report does not fit on a screen"

expect_deadlock -np 2 ./deadlocks head-to-head
expect_line err "  cycle: rank 0 waits for rank 1, which waits for rank 0"
expect_line err "    needs: rank 1 to receive 400000 bytes with tag 0 on MPI_COMM_WORLD"

for miss in 'tag:0 to rank 3 with tag 8 on MPI_COMM_WORLD' 'source:1 to rank 3 with tag 7 on MPI_COMM_WORLD' \
    'communicator:0 to rank 3 with tag 7 on "copy"'; do
    expect_deadlock -np 4 ./deadlocks "${miss%:*}"
    expect_line err "  chain: rank 3 waits for rank 0, which has ended"
    expect_line err "    one with another ${miss%:*} is pending: 4 bytes from rank ${miss#*:}, sent $(at miss)"
done

expect_deadlock -np 4 ./deadlocks barrier
expect_line err "  cycle: rank 0 waits for rank 1, which waits for rank 0"
expect_line err "  rank 0 on node-0 waits in MPI_Wait $(at skip_barrier), like 2 more: ranks 2-3"
expect_line err "    needs: rank 1 to make the same collective call"

expect_deadlock -np 2 ./deadlocks any
expect_line err "    needs: rank 1 to receive 4 bytes with tag 3 on MPI_COMM_WORLD"
expect_line err "    needs: a message from any rank with any tag on MPI_COMM_SELF"
! grep -q "tag 99" err || fail "a request that is not waited for is listed"

expect_deadlock -np 2 ./deadlocks init
expect_line err "    needs: rank 0 to call MPI_Init"

expect_deadlock -np 2 ./deadlocks window locks
expect_line err "  cycle: rank 0 waits for rank 1, which waits for rank 0"
expect_line err "    needs: rank 1 to release its lock on the window"
expect_deadlock -np 2 ./deadlocks window start
expect_line err "  cycle: rank 0 waits for rank 1, which waits for rank 0"
expect_line err "    needs: rank 1 to call MPI_Win_post"

for flags in "./deadlocks poll" "./deadlocks poll-and-sleep" "-defaults simgrid ./deadlocks poll" \
    "--cfg=smpi/simulate-computation:yes ./deadlocks poll"; do
    # shellcheck disable=SC2086 # several words
    expect_deadlock -np 4 $flags
    expect_line err "  rank 0 on node-0 polls for ever in MPI_Iprobe $(at iprobe), like rank 2"
    expect_line err "  rank 1 on node-1 polls for ever in MPI_Test $(at test), like rank 3"
done
expect_deadlock -np 2 --cfg=smpi/max-failed-polls:200000 ./deadlocks count

run_exactly -np 2 ./deadlocks alarm
for reason in heap clock alarm; do
    run_exactly -np 2 ./deadlocks until $reason
done
(sleep 1 && touch stop) &
run_exactly -np 2 ./deadlocks until file

if [[ -x $build/bin/smpif90 ]]; then
    smpif90 -g -O1 -o failures "$tests/programs/failures.f90"
    expect_deadlock -np 2 ./failures recv
    expect_line err "  rank 1 on node-1 waits in MPI_Recv at *$(line_of failures.f90 receive)"
    expect_line err "    one with another tag is pending: *, sent at *$(line_of failures.f90 send)"
    attempt smpirun -np 2 ./failures segv
    expect_error 139 "cause: a write to address 0x0"
    expect_line err "  #0 failures at *$(line_of failures.f90 segv)"
    # A call whose arguments are all variables has its own line too.
    for module in mpi mpi_f08; do
        printf '%s\n' "use $module" "call MPI_Init(i)" "call MPI_Finalize(i)" end >bare.f90
        smpif90 -g bare.f90 -o bare
        run -np 1 -report run.json ./bare
        expect_in run.json bare.f90:2
        expect_in run.json bare.f90:3
    done
fi
