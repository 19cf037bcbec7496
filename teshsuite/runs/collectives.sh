#!/usr/bin/env bash
# Every name that smpirun lists gives the right data on every case of the matrix, or refuses by name.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/collective_matrix.c
compile workloads/collective.c
{
    printf 'full%s:4\n' {1..9}
    printf 'lone%s\n' {1..18}
} >hosts

check_name() {
    local operation=$1 name=$2 has_needs=$3 first=0 served=0 lines
    for (( ; ; first = lines[-1] + 1)); do
        attempt smpirun -quiet -hostfile hosts --cfg=smpi/simulate-computation:no \
            "--cfg=smpi/$operation:$name" ./collective_matrix "$operation" "$first"
        mapfile -t lines <out
        served=$((served + ${#lines[@]} - 1))
        [[ $status != 0 ]] || break
        expect_status 2
        [[ $(<err) == *"$operation algorithm \"$name\" cannot run on"* ]] || fail "no refusal by name"
        [[ $has_needs == 1 ]] || fail "$operation $name refused, and the list gives it no needs"
    done
    [[ ${lines[-1]} == "done" ]] || fail "$operation $name did not end"
    ((served >= 30)) || fail "$operation $name served only $served calls"
}

smpirun -help-coll | awk '/^[a-z_]+$/ { operation = $1 } /^  / { print operation, $1, /; needs / }' >names
(($(wc -l <names) >= 186)) || fail "too few names are listed"
while read -r operation name has_needs; do
    check_name "$operation" "$name" "$has_needs"
done <names

# expect_unmet_need OPERATION NAME NEED [smpirun's flags]
expect_unmet_need() {
    attempt smpirun "${@:4}" "--cfg=smpi/$1:$2" ./collective "$1" 8
    expect_error 2 "it needs $3"
}

expect_unmet_need alltoall pair "a power of two" -np 12
expect_in err 'alltoall algorithm "pair" cannot run on 12 ranks: it needs a power of two'
expect_in err "these can: basic_linear, ring, ring_one_barrier"
for name in pair_light_barrier pair_mpi_barrier pair_one_barrier pair_rma; do
    expect_unmet_need alltoall $name "a power of two" -np 6
done
expect_unmet_need allgather rhv "a power of two" -np 6
expect_unmet_need allreduce rab1 "a power of two" -np 6
expect_unmet_need allreduce smp_rsag_rab "a power of two" -np 6
expect_unmet_need allgather 2dmesh "a grid" -np 7
expect_unmet_need alltoall 3dmesh "a grid" -np 10
for name in bcast:SMP_binary bcast:SMP_binomial bcast:SMP_linear allgather:SMP_NTS \
    allgather:smp_simple allgather:loosely_lr; do
    expect_unmet_need "${name%:*}" "${name#*:}" "the same number of ranks on each host" -hostfile hosts -np 6
done

attempt smpirun --cfg=smpi/bcast:binomal_tree ./collective bcast 8
expect_error 2 'no bcast algorithm "binomal_tree"'
expect_in err "the nearest is binomial_tree"
