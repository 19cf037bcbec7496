#!/usr/bin/env bash
# Every algorithm that smpirun lists gives the right data, or refuses by name.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile workloads/collective.c
compile programs/cases/coll-uneven.c

printf 'a:3\nb\nc:2\na\nb:4\n' >unequal
layouts=("-np 1" "-np 2" "-np 7" "-np 8" "-np 12" "-hostfile unequal")
calls=("1000 lastroot" "70000 inplace" "0 few,noncommutative,lastroot" "1000 strided,uneven,inplace"
    "200000 uneven,strided,noncommutative" "0 zero,late")

check_algorithm() {
    local operation=$1 name=$2 layout call served=0
    if [[ $operation == @(gatherv|scatterv|alltoallw) ]]; then
        attempt smpirun -np 5 "--cfg=smpi/$operation:$name" ./coll-uneven
        [[ $name == pair ]] || expect_ok
        return
    fi
    for layout in "${layouts[@]}"; do
        for call in "${calls[@]}"; do
            # shellcheck disable=SC2086 # both are lists of words
            attempt smpirun $layout "--cfg=smpi/$operation:$name" ./collective "$operation" $call
            if [[ $status == 0 ]]; then
                served=$((served + 1))
            else
                expect_status 2
                expect_in err "$operation algorithm \"$name\" cannot run on"
            fi
        done
    done
    ((served >= 10)) || fail "$operation $name served only $served calls"
    [[ $name != @(mpich4|default) ]] || ((served == ${#layouts[@]} * ${#calls[@]})) || fail "a selector refused"
}

smpirun -help-coll | awk '/^[a-z_]+$/ { operation = $1 }
    /^  / { print operation, $1 }' >names
(($(wc -l <names) > 90)) || fail "too few algorithms are listed"
while read -r operation name; do
    check_algorithm "$operation" "$name"
done <names

attempt smpirun -np 12 --cfg=smpi/alltoall:pair ./collective alltoall 8
expect_status 2
expect_in err 'alltoall algorithm "pair" cannot run on 12 ranks: it needs a power of two'
expect_in err "these can: basic_linear, ring, bruck"
attempt smpirun --cfg=smpi/bcast:quick ./collective bcast 8
expect_status 2
expect_in err 'no bcast algorithm "quick"'
