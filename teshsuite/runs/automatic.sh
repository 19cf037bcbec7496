#!/usr/bin/env bash
# smpicoll reports the times that forcing gives, and automatic takes the best of them.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile workloads/collective.c
printf 'a:4\nb:4\nc:4\nd:4\n' >hosts

# compare RANKS BYTES [smpirun's flags]
compare() {
    local ranks=$1 bytes=$2 operation name seconds refused forced
    local flags=(-np "$ranks" --cfg=smpi/simulate-computation:no "${@:3}")
    attempt smpicoll all "${flags[@]}" -sizes "$bytes" -o times.csv
    expect_status 0
    [[ $(head -n 1 times.csv) == operation,ranks,bytes,algorithm,seconds,refused ]] || fail "wrong heading"
    : >pairs
    while IFS=, read -r operation _ _ name seconds refused; do
        attempt smpirun -quiet "${flags[@]}" "--cfg=smpi/$operation:$name" ./collective "$operation" "$bytes"
        if [[ $seconds ]]; then
            expect_status 0
            read -r _ forced <out
            echo "$operation $name $seconds $forced" >>pairs
        else
            expect_error 2 "${refused//\"/}"
        fi
    done < <(tail -n +2 times.csv)
    awk '$3 < 0.99999 * $4 || $3 > 1.00001 * $4' pairs >out
    [[ ! -s out ]] || fail "smpicoll and forcing differ"

    awk '!($1 in best) || $4 < best[$1] { best[$1] = $4 } END { for (o in best) print o, best[o] }' pairs >best
    (($(wc -l <best) == 16)) || fail "some operation was not timed"
    while read -r operation seconds; do
        run "${flags[@]}" --cfg=smpi/coll-selector:automatic ./collective "$operation" "$bytes"
        expect_between time "0.99 * $seconds" "1.01 * $seconds"
    done <best
}

compare 6 70000
compare 7 8 -defaults simgrid
compare 16 9000 -hostfile hosts

# The summary says what won and what was skipped, and a second call of a kind has no trials.
run_exactly -np 6 --cfg=smpi/alltoall:automatic ./collective alltoall 1000 warm
expect_in err "Automatic alltoall of 1,000 B on 6 ranks: basic_linear won"
expect_in err "skipped pair, pair_one_barrier, pair_mpi_barrier, pair_light_barrier, pair_rma (it needs a power of two)"
(($(grep -c ^Automatic err) == 1)) || fail "the second call was tried again"
