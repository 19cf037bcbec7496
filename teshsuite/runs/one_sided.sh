#!/usr/bin/env bash
# Dates of one-sided calls, derived by hand from docs/model.md. Microseconds.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile workloads/one_sided.c
printf 'n0\nn1\n' >hosts

takes() {
    run_exactly -np 2 -platform one_link.xml -hostfile hosts --cfg=smpi/wtime:0 "${@:4}" ./one_sided "$1" 1 "$2"
    expect_us "$3"
}

# For how long an empty message uses the link.
envelope="16 / 125"
takes put-alone 1000 "50 + 1016 / 125 + 50"
takes put-alone 1000 "7 + 50 + 1016 / 125 + 50" --cfg=smpi/ois:0:7e-6:0
takes local-alone 1000 0.05
takes local-alone 100000 "50 + 100016 / 125"
takes get-alone 1000 "50 + $envelope + 50 + 1016 / 125"
takes add-alone 8 "2 * (50 + 24 / 125)"
# The lock's round trip; the data, with the release behind them; the receipt.
takes lock-alone 1000 "2 * 50 + 50 + 1016 / 125 + $envelope + 50"
# From here on both ranks send at once, on the same link.
takes fence 1000 "50 + 2 * 1016 / 125 + 50 + 50 + 2 * $envelope"
takes group 1000 "50 + 2 * $envelope + 50 + 2 * 1016 / 125 + 2 * $envelope"
# Ten seconds of spinning end when the data arrive.
takes flag 8 "10e6 + 50 + 24 / 125"
