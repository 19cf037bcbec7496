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

# By default a rank sees it on arrival, 58 us after it was sent. The 100 s are worth 500 million polls.
poll ./polling spin 984 100000000
expect_between time 100.000058 100.000059
expect_between polls 1 20000
poll ./polling test 984 100000000
expect_between time 100.000058 100.000059
expect_between polls 1 5000000
poll ./polling probe 984 100000000
expect_between time 100.000058 100.000059
poll ./polling sweep 984 100000000
expect_between time 100.000058 "100.000059 + 200 * 0.2e-6"

# Only the envelope of a long message travels unasked.
poll ./polling spin 1000000 300
expect_between time 350e-6 350.3e-6

# A loop that ends by itself is not charged for another rank's sleep.
poll ./polling give-up 8 100000000
expect_us "500000 * 0.2"
