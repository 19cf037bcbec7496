#!/usr/bin/env bash
# What smpicoll writes and refuses, and rule files as users give them.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile workloads/collective.c
# A lone message takes 1 us, plus 1 ns for each byte and for 16 more. Reading the clock costs 10 ns.
machine=(-bandwidth 1GBps -latency 0.5us)

attempt smpicoll allreduce "${machine[@]}" -np 8,5 -sizes 5MiB,8 -o times.csv -report page.html \
    -rules best.rules -ompi-rules ompi.txt
expect_status 0
expect_in times.csv "allreduce,8,8,rdb,3.082e-06,"
expect_in times.csv "allreduce,5,8,rab1,,it needs a power of two"
expect_in out "allreduce on 8 ranks, 5 MiB"
expect_in page.html "<svg"
expect_in page.html "ompi_ring_segmented"

# Of Open MPI's algorithms, recursive doubling (3) has the fewest steps. On 5 ranks the ring (4) sends
# the fewest bytes, and on 8 Rabenseifner's (6) sends as few in fewer steps. The rules change halfway
# on a logarithmic scale.
[[ $(sed 's/#.*//' ompi.txt | xargs) == "1 2 2 1 2 0 3 0 0 6477 4 0 0 7 2 0 3 0 0 6477 6 0 0" ]] ||
    fail "wrong rules for Open MPI: $(<ompi.txt)"

attempt smpicoll all -np 4 -sizes 8 -ompi-rules ompi.txt
expect_in ompi.txt "13 # operations" # all but alltoallw, gatherv and scatterv

for ranks in 5 8; do
    for bytes in 8 5242880; do
        best=$(awk -F, -v key="^allreduce,$ranks,$bytes," '$0 ~ key && $5 { print $5 }' times.csv | sort -g | sed -n 1p)
        run_exactly "${machine[@]}" -np $ranks --cfg=smpi/coll-selector:best.rules ./collective allreduce $bytes
        expect_between time "0.9999 * $best" "1.0001 * $best"
    done
done

# Format 1, as an editor on Windows saves it. Where pair cannot serve, the next choice does.
printf '\xef\xbb\xbf# mine\r\nformat 1\r\nalltoall ranks<=64: bruck <1 KiB,\r\n  pair, ring' >"my rules"
run_exactly "${machine[@]}" -np 8 --cfg=smpi/alltoall:"my rules" ./collective alltoall 100
expect_us "3 * 1.416 + 0.01"
run_exactly "${machine[@]}" -np 6 --cfg=smpi/coll-selector:"my rules" ./collective alltoall 4000
expect_us "5 * 5.016 + 0.01"

printf 'bcast: binomial_tree\nallreduce: rbd\n' >bad.rules
attempt smpirun --cfg=smpi/coll-selector:bad.rules ./collective bcast 8
expect_status 2
expect_in err 'bad.rules:2: error: there is no allreduce algorithm "rbd"'

expect_refusal "name an operation first" smpicoll -np 4
expect_refusal "the nearest is allreduce" smpicoll alreduce -np 4
expect_refusal 'not "big"' smpicoll bcast -np 4 -sizes 8,big
expect_refusal "unknown flag -size" smpicoll bcast -np 4 -size 8
expect_refusal "runs no program" smpicoll bcast -np 4 ./collective
expect_refusal "absent/times.csv" smpicoll bcast -np 4 -o absent/times.csv
expect_refusal "how many ranks" smpicoll bcast
expect_refusal "takes only those" smpicoll bcast -np 4 -trace-file bcast.json
