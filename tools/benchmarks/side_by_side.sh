#!/usr/bin/env bash
# Traffic patterns on five platforms, beside SimGrid.
# Fails if the simulated times differ by over 1 %, or if the geometric mean is under 20 times faster.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

export SMPI_DEFAULTS=simgrid
cluster backbone 1024 'bw="1.25GBps" lat="2us" bb_bw="40GBps" bb_lat="1us"'
cluster torus 512 'bw="5GBps" lat="1us" topology="TORUS" topo_parameters="8,8,8"'
cluster fat-tree 1024 "$FAT_TREE_OF_1024"
cluster dragonfly 1024 "$SWITCH"' topology="DRAGONFLY" topo_parameters="8,4;1,1;32,2;4"'
cluster switch 16384 "$SWITCH"
compile_for_both teshsuite/workloads/traffic.c
compile_for_both teshsuite/workloads/jacobi.c

# compare BOUND_BY PLATFORM RANKS OPTION PROGRAM ARGUMENTS...
compare() {
    local label="$2 $3 ${*:5}" our_seconds our_simulated simulated ratio
    is_wanted "$label" || return 0
    seq -f 'n%.0f' 0 $(($3 - 1)) >hosts
    local flags=(-np "$3" -platform "$2.xml" -hostfile hosts "$NO_COMPUTATION ${4#-}")
    measure 3 "$ours/smpirun" "${flags[@]}" "ours/$5" "${@:6}"
    printf '%-48s %8.3f s' "$label" "$seconds"
    has_peer || { echo; return; }

    our_seconds=$seconds our_simulated=$(printed time)
    measure 1 "$peer/smpirun" "${flags[@]}" "peer/$5" "${@:6}"
    simulated=$(printed time)
    ratio=$(calculate "$seconds / $our_seconds")
    printf ' %8.3f s %7.1fx  %s\n' "$seconds" "$ratio" "$1"
    [[ $1 == simulator ]] && echo "$ratio" >>ratios
    require "($simulated / $our_simulated - 1) ^ 2 < 1e-4" "simulated $our_simulated s against $simulated s"
}

if has_peer; then
    printf '%-48s %10s %10s %8s  %s\n' "beside $("$peer/smpirun" -version | head -n 1)" ours theirs ratio "bound by"
fi
compare simulator backbone 2 - traffic pingpong 200000 8
compare simulator backbone 256 - traffic ring 1500 1024
compare simulator torus 512 - traffic halo 40 2048
compare simulator torus 512 - traffic uneven-halo 30 2048
compare simulator fat-tree 1024 - traffic shuffle 20 32768
compare simulator dragonfly 1024 - traffic shuffle 20 32768
compare simulator backbone 1024 - traffic shuffle 10 32768
compare simulator backbone 512 - traffic farm 200 256
compare simulator fat-tree 1024 smpi/allreduce:rdb traffic allreduce 20 8
compare simulator backbone 200 smpi/alltoall:basic_linear traffic alltoall 2 512
compare simulator fat-tree 512 smpi/alltoall:pair traffic alltoall 1 64
compare simulator dragonfly 1024 smpi/bcast:binomial_tree traffic bcast 150 4096
compare simulator switch 8192 - traffic ring 1 8
compare start-up backbone 2 - traffic pingpong 1 8
compare copying backbone 64 - traffic ring 200 1048576
compare computing backbone 64 - jacobi 100 254
compare globals backbone 64 - jacobi 1000 2
if [[ -s ratios ]]; then
    mean=$(geometric_mean ratios)
    printf 'geometric mean of the rows bound by the simulator: %.1fx\n' "$mean"
    require "$mean >= 20" "under 20x"
fi
