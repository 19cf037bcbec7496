#!/usr/bin/env bash
# Random legal programs give the right data, and draw no word from any check. SEEDS=1000 tries more.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/random_program.c
settings=("" "-analyze" "-defaults simgrid -platform one_link.xml" "--cfg=smpi/coll-selector:ompi"
    "-analyze --cfg=smpi/buffering:infty,smpi/os:0:1e-6:0,smpi/or:0:1e-6:0,smpi/ois:0:1e-6:0")
for ((seed = 1; seed <= ${SEEDS:-30}; seed++)); do
    # shellcheck disable=SC2086 # several words
    run_exactly -np $((1 + seed % 13)) ${settings[seed % ${#settings[@]}]} -quiet ./random_program $seed 40
    expect_ok
    grep -v ": notice: " err >complaints || true
    expect_whole complaints ""
done
