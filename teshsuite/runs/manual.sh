#!/usr/bin/env bash
# The manual's list of options is what the option table says.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

run --help
expect_in out "smpi/send-is-detached-thresh:65536"
awk '/^```/ { inside = !inside; next } inside' "$tests/../docs/options.md" | diff - out ||
    fail "put the output of smpirun --help in docs/options.md"
