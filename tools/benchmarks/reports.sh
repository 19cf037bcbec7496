#!/usr/bin/env bash
# usage: tools/benchmarks/reports.sh [TRIES]
# What the summary, a report, -explain and traces add to a run with -quiet, on patterns that are all
# simulator. Fails if, in the geometric mean, the summary adds 5 % or a report 50 %.
# shellcheck source=tools/common.sh
source "$(dirname "$0")/../common.sh"

build commands
tries=${1:-9}
export PATH=$PWD/build/bin:$PATH LC_ALL=C
platforms=$PWD/platforms
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
smpicc -O2 -g teshsuite/workloads/traffic.c -o "$scratch/traffic"
cd "$scratch"

names=(quiet summary report explain Paje Chrome OTF2 TI)
flags=(-quiet "" "-report run.html" -explain -trace "-trace-file run.json" "-trace-file run.otf2" -trace-ti)
FIRST_TRACE=4

# row PLATFORM RANKS ARGUMENTS...: the least wall time of each kind of run, which take turns.
row() {
    local try kind start
    for ((try = 0; try < tries; try++)); do
        for kind in "${!flags[@]}"; do
            ((kind < FIRST_TRACE || try == 0)) || continue
            start=$EPOCHREALTIME
            # shellcheck disable=SC2086 # several words, or none
            smpirun -np "$2" -platform "$platforms/$1.xml" --cfg=smpi/simulate-computation:no \
                ${flags[kind]} ./traffic "${@:3}" >out 2>err || { cat err >&2; exit 1; }
            echo "$kind $start $EPOCHREALTIME"
        done
    done | awk -v label="$1 $2 ${*:3}" '
        !($1 in best) || $3 - $2 < best[$1] { best[$1] = $3 - $2 }
        END {
            printf "%-36s %8.3f", label, best[0]
            for (kind = 1; kind in best; kind++)
                printf " %8.2f", best[kind] / best[0]
            print ""
        }'
    rm -rf run* smpi_simgrid*
}

printf '%-36s' "seconds, then ratios to them"
printf ' %8s' "${names[@]}"
echo
{
    row ethernet 2 pingpong 500000 8
    row ethernet 256 ring 2000 1024
    row torus 512 halo 80 2048
    row fat-tree 1024 shuffle 50 32768
    row dragonfly 1024 bcast 300 4096
    row fat-tree 1024 allreduce 200 8
    row fat-tree 10000 ring 20 8
} | tee rows
awk '{ summary += log($(NF - 6)); report += log($(NF - 5)) }
    END {
        summary = exp(summary / NR)
        report = exp(report / NR)
        printf "geometric means: summary %.3f, report %.3f\n", summary, report
        if (summary >= 1.05 || report >= 1.5) { print "MISSED"; exit 1 }
    }' rows
