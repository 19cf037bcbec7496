#!/usr/bin/env bash
# The reports in docs/debugging.md are those that its commands print, but for addresses and dates.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

cp "$tests/../examples/mistakes.c" .
smpicc -g -Wall -Wextra -Werror mistakes.c -o mistakes
awk '/^```/ { inside = /console/; next } inside' "$tests/../docs/debugging.md" >shown
expect_in shown "error: deadlock"
sed -n 's/^\$ //p' shown | while read -r command; do
    echo "\$ $command"
    bash -c "${command/smpirun/smpirun -quiet --cfg=smpi/simulate-computation:no}" 2>&1 </dev/null || true
done >printed
sed -E -i 's/0x[0-9a-f]{6,}/ADDRESS/g; s/ at [0-9.e-]+ s/ at DATE/' shown printed
diff shown printed || fail "the manual is out of date"
