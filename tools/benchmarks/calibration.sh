#!/usr/bin/env bash
# usage: tools/benchmarks/calibration.sh
# Calibrates from MPICH on two idle cores, then predicts ping-pongs of sizes that the fit has not
# seen. Fails if the median error is 10 % or more.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

build commands mpich libmpich-dev
bin=$PWD/build/bin
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
export LC_ALL=C

# medians FILE: prints "BYTES SECONDS" for each size of ping-pong.
medians() {
    awk -F, '$1 == "pingpong" { print $2, $3 }' "$1" | sort -k1,1n -k2,2g |
        awk '{ times[$1, ++count[$1]] = $2 }
            END { for (size in count) print size, times[size, int((count[size] + 1) / 2)] }' | sort -n
}

"$bin/smpicalibrate" -source >measure.c
mpicc.mpich -O2 measure.c -o measure
mpiexec.mpich -bind-to core -np 2 ./measure seen.csv
"$bin/smpicalibrate" seen.csv -o machine.xml

mapfile -t sizes < <(medians seen.csv | awk '{ seen[$1] }
    END { for (size = 11; size < 2 ^ 24; size = int(size * 1.37)) if (!(size in seen)) print size }')
mpiexec.mpich -bind-to core -np 2 ./measure real.csv "${sizes[@]}"
"$bin/smpirun" -quiet -np 2 -platform machine.xml --cfg=smpi/simulate-computation:no \
    ./measure predicted.csv "${sizes[@]}"
paste <(medians real.csv) <(medians predicted.csv) |
    awk '{ print 100 * sqrt(($4 / $2 - 1) ^ 2) }' | sort -g | awk '{ errors[NR] = $1 } END {
        median = errors[int(NR / 2) + 1]
        printf "%d unseen sizes: median error %.1f %%, worst %.1f %%\n", NR, median, errors[NR]
        exit NR == 0 || median >= 10
    }'
