#!/usr/bin/env bash
# The standard streams: lines never mix, input is rank 0's, and a redirection is one rank's.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/streams.c

run -np 2 -quiet ./streams lines
sort out >sorted
expect_whole sorted "last words 0
last words 1
rank 0 flushes writes and ends
rank 1 flushes writes and ends"
sort err >sorted
expect_whole sorted "warning 0 ends
warning 1 ends"

run_exactly -np 2 ./streams input <<<$'first\nsecond'
sort out >sorted
expect_whole sorted "0 reads first
0 reads second
1 reads nothing
1 reads nothing"

echo "alpha beta" >input.txt
run -np 4 ./streams redirect
expect_whole out "0 speaks.0 speaks."
expect_whole one.txt "1 alpha.1 beta."
expect_whole two.txt "2 speaks.2 speaks."
