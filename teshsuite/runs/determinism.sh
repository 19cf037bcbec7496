#!/usr/bin/env bash
# With computation off, two runs print the same bytes.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile workloads/traffic.c
for defaults in maquette simgrid; do
    for pattern in shuffle farm uneven-halo; do
        for copy in first second; do
            run_exactly -np 200 -defaults "$defaults" -platform "$tests/../platforms/dragonfly.xml" ./traffic "$pattern" 5 100000
            cat out err >"$copy"
        done
        expect_in first "Simulated time: "
        cmp first second || fail "two runs differ"
    done
done
