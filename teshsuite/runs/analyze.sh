#!/usr/bin/env bash
# Each of these programs passes without -analyze, and is found out with it.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/subtle.c -O0

at() {
    echo "at *$(line_of subtle.c "$1")"
}

# expect_finding "HOW" STATUS PATTERN [flags]
# shellcheck disable=SC2086 # several words
expect_finding() {
    run_exactly -np 2 -quiet ./subtle $1
    expect_whole err ""
    attempt smpirun -np 2 -analyze "${@:4}" ./subtle $1
    expect_status "$2"
    expect_line err "smpirun: $3"
}

expect_finding "types late" 1 "error: at * s in MPI_Send, rank 0 on node-0 sends MPI_FLOAT as element 3, which rank 1 receives as MPI_INT in MPI_Irecv $(at typed_receive)"
expect_line err "  #0 mix_types $(at typed_send)"
for buffering in zero infty; do
    expect_finding "types early" 1 "error: * in MPI_Irecv, rank 1 on node-1 receives MPI_INT as element 3, which rank 0 sent $(at typed_send) as MPI_FLOAT" \
        --cfg=smpi/buffering:$buffering
done
expect_finding "collective-types even" 1 "error: * rank 1 on node-1 gives MPI_FLOAT as element 0, unlike rank 0, which called MPI_Allreduce $(at typed_sum) with MPI_INT"
expect_finding "collective-types uneven" 1 "error: * in MPI_Gatherv, rank 1 on node-1 sends MPI_FLOAT as element 0, which rank 0 receives as MPI_INT in MPI_Gatherv at *"

for how in plain:Isend persistent:Start collective:Ibcast; do
    call=${how#*:}
    expect_finding "change ${how%:*}" 1 "error: * in MPI_Waitall, rank 1 on node-1 has changed the buffer that MPI_$call $(at "${call,}") was still sending"
    expect_line err "  #0 change_buffer $(at wait)"
done

for how in overlap long-overlap; do
    expect_finding $how 1 "error: * in MPI_Irecv, rank ? on node-? receives into address 0x*, which MPI_Irecv $(at first_receive) still receives into"
    expect_line err "  #0 interleave $(at second_receive)"
done
expect_finding send-overlap 1 "error: * in MPI_Send, * sends from address 0x*, which MPI_Irecv $(at second_receive) still receives into"
expect_finding own-overlap 1 "error: * in MPI_Sendrecv, * sends from address 0x*, which the same call also receives into"
expect_finding put 1 "error: * in MPI_Put, * moves element 0 from MPI_INT to MPI_DOUBLE"

expect_finding leak 0 "warning: at * s, the run has ended with 7 handles never freed"
expect_line err "  6 datatypes made by MPI_Type_create_struct at *, in ranks 0-1"
expect_line err "    #1 leak $(at leaked_type)"
expect_line err "  1 communicator made by MPI_Comm_dup $(at leaked_comm), in rank 1 on node-1"
expect_finding leak 0 "warning: *" --cfg=smpi/list-leaks:1
expect_line err "  places left out: 1"

expect_finding buffering 3 "error: deadlock at *"
expect_line err "  note: no send is buffered in this run; * even for the 4 bytes of rank 0"
expect_line err "  rank 0 on node-0 waits in MPI_Send $(at unsafe_send), like rank 1"
for how in nonblocking blocking; do
    expect_finding "early $how" 3 "error: deadlock at *"
    expect_line err "  note: every collective call synchronises in this run; *"
    expect_line err "  cycle: rank 0 waits for rank 1, which waits for rank 0"
done
expect_line err "  rank 0 on node-0 waits in MPI_Bcast $(at unsafe_bcast)"

run -np 2 -analyze -quiet ./subtle right
expect_ok
expect_whole err ""
