#!/usr/bin/env bash
# How well a platform calibrated from MPICH predicts it. Needs two idle cores.
# Fails if the median error is 10 % or more, on ping-pongs of sizes that the fit has not seen.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

require_packages mpich libmpich-dev

# medians FILE: prints "BYTES SECONDS" for each size of ping-pong.
medians() {
    awk -F, '$1 == "pingpong" { print $2, $3 }' "$1" | sort -k1,1n -k2,2g |
        awk '{ times[$1, ++count[$1]] = $2 }
            END { for (size in count) print size, times[size, int((count[size] + 1) / 2)] }' | sort -n
}

"$ours/smpicalibrate" -source >measure.c
mpicc.mpich -O2 measure.c -o measure
mpiexec.mpich -bind-to core -np 2 ./measure seen.csv
"$ours/smpicalibrate" seen.csv -o machine.xml

mapfile -t sizes < <(medians seen.csv | awk '{ seen[$1] }
    END { for (size = 11; size < 2 ^ 24; size = int(size * 1.37)) if (!(size in seen)) print size }')
mpiexec.mpich -bind-to core -np 2 ./measure real.csv "${sizes[@]}"
"$ours/smpirun" -quiet -np 2 -platform machine.xml "$NO_COMPUTATION" \
    ./measure predicted.csv "${sizes[@]}"
paste <(medians real.csv) <(medians predicted.csv) |
    awk '{ print 100 * sqrt(($4 / $2 - 1) ^ 2) }' | sort -g | awk '{ errors[NR] = $1 } END {
        median = errors[int(NR / 2) + 1]
        printf "%d unseen sizes: median error %.1f %%, worst %.1f %%\n", NR, median, errors[NR]
        exit NR == 0 || median >= 10
    }'
