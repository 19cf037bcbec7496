#!/usr/bin/env bash
# What the summary, a report, -explain and traces add to a run with -quiet.
# The patterns are all simulator. Fails if, in the geometric mean, the summary adds 5 % or a report 50 %.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

compile ours teshsuite/workloads/traffic.c -g
names=(quiet summary report explain Paje Chrome OTF2 TI)
flags=(-quiet "" "-report run.html" -explain -trace "-trace-file run.json" "-trace-file run.otf2" -trace-ti)
LAST_WITH_TARGET=2

# row PLATFORM RANKS ARGUMENTS...: the least wall time of each kind of run, which take turns.
row() {
    local turn kind quiet
    is_wanted "$*" || return 0
    for ((turn = 0; turn < ${TRIES:-7}; turn++)); do
        for kind in "${!flags[@]}"; do
            ((kind <= LAST_WITH_TARGET || turn == 0)) || continue
            # shellcheck disable=SC2086 # several words, or none
            measure 1 "$ours/smpirun" -np "$2" -platform "$root/platforms/$1.xml" "$NO_COMPUTATION" \
                ${flags[kind]} ours/traffic "${@:3}"
            echo "$seconds" >>"${names[kind]}.seconds"
        done
    done
    quiet=$(least quiet.seconds 1)
    printf '%-36s %8.3f' "$*" "$quiet"
    for kind in "${names[@]:1}"; do
        printf ' %8.2f' "$(calculate "$(least "$kind.seconds" 1) / $quiet" | tee -a "$kind.ratios")"
    done
    echo
    rm -rf ./*.seconds run* smpi_simgrid*
}

printf '%-36s' "seconds, then ratios to them"
printf ' %8s' "${names[@]}"
echo
row ethernet 2 pingpong 500000 8
row ethernet 256 ring 2000 1024
row torus 512 halo 80 2048
row fat-tree 1024 shuffle 50 32768
row dragonfly 1024 bcast 300 4096
row fat-tree 1024 allreduce 200 8
row fat-tree 10000 ring 20 8
summary=$(geometric_mean summary.ratios) report=$(geometric_mean report.ratios)
echo "geometric means: summary $summary, report $report"
require "$summary < 1.05" "the summary adds 5 %"
require "$report < 1.5" "a report adds 50 %"
