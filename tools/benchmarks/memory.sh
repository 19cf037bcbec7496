#!/usr/bin/env bash
# The memory of a run of 100 million messages.
# Fails if the process grows by over 1 MiB after the first tenth.
# shellcheck source=tools/benchmarks/harness.sh
source "$(dirname "$0")/harness.sh"

compile ours teshsuite/programs/appetite.c
measure 1 "$ours/smpirun" -quiet -np 64 "$NO_COMPUTATION" ours/appetite steady 100000000
growth=$(printed growth)
echo "100 million messages: $(printed resident) KiB resident, $growth KiB more than after 10 million"
require "$growth <= 1024" "over 1 MiB more"
