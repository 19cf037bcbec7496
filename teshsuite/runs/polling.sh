#!/usr/bin/env bash
# What tests and probes cost, and when they see a message. Microseconds.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/polling.c
printf 'n0\nn1\n' >apart

poll() {
    run_exactly -platform one_link.xml -hostfile apart "$@"
}

# The message arrives at 9511.9. The k-th test sleeps 100 k, and 100 * 14 * 15 / 2 is the first sum beyond.
poll -defaults simgrid ./polling test 1000000 0
expect_us 10500
expect_in out "polls 14"
poll -defaults simgrid --cfg=smpi/grow-injected-times:no ./polling test 1000000 0
expect_us 9600
poll -defaults simgrid ./polling probe 8 250
expect_us 300

# By default a spinning rank sees it on arrival, and a long wait takes few polls.
for way in test iprobe probe; do
    poll ./polling "$way" 984 100000000
    expect_between time 100.000058 100.000059
    expect_between polls 0 20000
done
poll ./polling iprobe 1000000 300 # only the envelope of a long message travels unasked
expect_between time 350e-6 350.3e-6
poll ./polling bounded 8 1000000
expect_us "5000 * 0.2"
poll ./polling busy 8 1000000
expect_us "50000 * 0.2"
