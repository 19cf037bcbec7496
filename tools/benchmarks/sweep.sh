#!/usr/bin/env bash
# smpisweep beside a shell loop over the same runs.
# Its own cost shows on tiny points, and the cores on longer ones. Fails if it is over 25 % slower.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

compile ours examples/transpose.c
cp "$root/platforms/ethernet.xml" .
cat >loop.sh <<'END'
for ((factor = 1; factor <= $2; factor++)); do "$1" -set "ethernet.bw=${factor}x" "${@:3}" || exit; done
END

# column COMMAND...
column() {
    measure 1 "$@"
    printf ' %8.2f s' "$seconds"
}

printf '%-24s %10s %10s %10s %10s\n' "$(nproc) cores" loop "-j 1" sweep resume
for row in "100 2" "1000 2" "16 256"; do
    read -r points ranks <<<"$row"
    label="$points points, $ranks ranks"
    is_wanted "$label" || continue
    run=(-np "$ranks" -platform ethernet.xml "$NO_COMPUTATION" ours/transpose 4096)
    sweep=(-vary "ethernet.bw=$(seq -s, -f %.0fx "$points")" -o "$points.csv" -- "${run[@]}")
    printf '%-24s' "$label"
    column bash loop.sh "$ours/smpirun" "$points" "${run[@]}"
    loop_seconds=$seconds
    column "$ours/smpisweep" -j 1 "${sweep[@]}"
    column "$ours/smpisweep" -restart "${sweep[@]}"
    sweep_seconds=$seconds
    column "$ours/smpisweep" "${sweep[@]}"
    echo
    require "$sweep_seconds <= 1.25 * $loop_seconds" "slower than the loop"
done
