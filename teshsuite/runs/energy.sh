#!/usr/bin/env bash
# Power states and energy, derived by hand from docs/model.md.
# shellcheck source=teshsuite/steps.sh
source "$(dirname "$0")/../steps.sh"

platform "<host id='a' speed='1Gf,500Mf' core='2'>
            <prop id='wattage_per_state' value='100:120:200, 90:150'/><prop id='rack' value='r1'/>
          </host>
          <host id='spare' speed='1Gf' state_file='state'>
            <prop id='wattage_per_state' value='50:80'/><prop id='wattage_off' value='5'/>
          </host>
          <host id='b' speed='3Gf'/>
          <link id='ab' bandwidth='1MBps' latency='1s'><prop id='wattage_range' value='10:30'/></link>
          <route src='a' dst='b'><link_ctn id='ab'/></route>"
echo "1 0" >state

# One core of two is busy for 1 s, at 120 + 0.5 × 80 W. Three ranks take 1.5 s, at full power.
steps a "flops 1e9, say end, joules used, watts now"
expect_said end 1
expect_said used 160
expect_said now 100
steps "a a a" "flops 1e9, say end, joules used" "flops 1e9" "flops 1e9"
expect_said end 1.5
expect_said used 300

# The slow state takes 2 s at 90 + 0.5 × 60 W, and idles at 90 W.
steps a "pstate 1, flops 1e9, say end, sleep 1, joules used, work 1, say later, range 0, range 1"
expect_said end 2
expect_said used "2 * 120 + 90"
expect_said later 4
expect_in out "100 120 200"
expect_in out "90 90 150"
# A state is the whole host's, and applies at once.
steps "a a" "flops 2e9, say end" "sleep 1, pstate 1, watts now"
expect_said end 3
expect_said now 120

steps a "pstate 1, hosts"
expect_whole out "a: 2 cores of 5e+08, state 1 of 2, first 1e+09, rack r1
b: 1 cores of 3e+09, state 0 of 1, first 3e+09, rack ?
spare: 1 cores of 1e+09, state 0 of 1, first 1e+09, rack ?"

# Of 3 s, the link is full for 2. A rank that waits is idle, and an unused host counts until it fails.
options=(--cfg=plugin:host_energy -quiet)
steps "a b" "send 1 2e6" "receive 0"
expect_in err "Energy of host a: 300 J"
expect_in err "Energy of host spare: 60 J"
expect_in err "Energy of all hosts: 360 J"
expect_in err "Energy of link ab: 70 J"
options=(-report run.json)
steps "a b" "send 1 2e6" "receive 0"
expect_in err "Energy of the hosts: 300 J for those used, 360 J for all."
expect_in err "Energy of the links: 70 J."
tr -d ' \n' <run.json >squeezed
expect_in squeezed '"host_energy":360'
expect_in squeezed '"energy_by_link":[{"name":"ab","joules":70'
options=()

attempt_steps b "joules used"
expect_error 1 "asked for the power of b, which is not known"
attempt_steps a "pstate 2"
expect_in err "gave the power state 2, and those of a go from 0 to 1"
