#!/usr/bin/env bash
# Platforms that change with time, and fail. Dates are derived by hand, in seconds.
# shellcheck source=teshsuite/steps.sh
source "$(dirname "$0")/../steps.sh"

link="bandwidth='1MBps' latency='0'"

# 1 Gflop in the first second, 1 in the next two, and the last at a quarter of the speed.
printf '1 0.5\n3 0.25\n' >speed
pair "$link" "speed_file='speed'"
steps a "flops 3e9, say end"
expect_said end 7
# Two ranks share that core: each has 1 Gflop behind it at 3 s.
steps "a a" "flops 1.5e9, say end" "flops 1.5e9"
expect_said end "3 + 0.5 / 0.125"

# Each round of 2 s does 1 Gflop, and stands still for its second half.
printf '0 1\n1 0\nPERIODICITY 2\n' >speed
steps a "flops 3.5e9, say end"
expect_said end 6.5
printf '\xEF\xBB\xBF%% rounds of 3 s\r\nloopafter 2\r\n 0\t1\r\n1 0 # idle' >speed
steps a "flops 3.5e9, say end"
expect_said end 9.5

# 1 MB in the first second, 0.5 in the next, then 2 MB/s. SimGrid keeps a flow's first cap.
printf '1 500000\n2 2MBps\n' >bandwidth
pair "$link bandwidth_file='bandwidth'"
steps "a b" "send 1 3.5e6" "receive 0, say end"
expect_said end 3
options=(--cfg=network/flows-speed-up:no)
steps "a b" "send 1 3.5e6" "receive 0, say end"
expect_said end 4
options=()
# Two flows have 0.75 MB each behind them at 2 s. The shorter ends at 3 s, and frees the link.
steps "a a b b" "send 2 1.75e6" "send 3 3.75e6" "receive 0, say short" "receive 1, say long"
expect_said short 3
expect_said long 4
# Small messages too.
steps "a b" "sleep 1.5, send 1 1000, send 1 1000" "receive 0, receive 0, say end"
expect_said end "1.5 + 2 * 0.002"

# A message waits for the latency of the moment when it leaves.
pair "$link" "" "<trace id='t' periodicity='-1'>0 0.1
    1 0.3</trace><trace_connect kind='LATENCY' trace='t' element='ab'/>"
steps "a b" "send 1 1e6, send 1 1e6" "receive 0, say first, receive 0, say second"
expect_said first 1.1
expect_said second 2.4

# The speed is drawn between 0.5 and 1.5 every 10 ms. Over 10,000 draws the mean is 1 ± 0.003.
printf 'STOCHASTIC LOOP\nDET 0.01 UNIF 0.5 1.5\n' >speed
pair "$link" "speed_file='speed'"
steps a "flops 1e11, say end"
expect_between end 99 101
mv out first
steps a "flops 1e11, say end"
cmp -s out first || fail "one seed gives two runs"
options=(--cfg=platform/seed:7)
steps a "flops 1e11, say end"
cmp -s out first && fail "two seeds give one run"
options=()
# Full speed for a mean of 1/100 s, and a tenth of it for a mean of 0.03 s: 0.325 of it in all.
printf 'STOCHASTIC LOOP\nEXP 100 DET 0.1\nNORM 0.03 0.005 DET 1\n' >speed
steps a "flops 1e11, say end"
expect_between end "100 / 0.325 * 0.97" "100 / 0.325 * 1.03"

# A profile that never ends hides no deadlock.
attempt_steps "a b" "receive 1" "receive 0"
expect_status 3

# A profile that keeps setting the declared figures changes no date, even in a crowd.
compile workloads/traffic.c
cluster="<cluster id='c' prefix='n' suffix='' radical='0-47' speed='1Gf' bw='1GBps' lat='1us' bb_bw='3GBps' bb_lat='2us'/>"
for model in plain SMPI; do
    for pattern in "shuffle 4 100000" "alltoall 1 3000" "farm 3 100000"; do
        read -ra words <<<"$pattern"
        platform "$cluster"
        run_exactly -platform p.xml --cfg=network/model:$model ./traffic "${words[@]}"
        read -r _ steady <out
        platform "$cluster<trace id='b' periodicity='7us'>0 3GBps</trace><trace id='l' periodicity='11us'>0 1us</trace>
                  <trace_connect kind='BANDWIDTH' trace='b' element='c_backbone'/>
                  <trace_connect kind='LATENCY' trace='l' element='c_link_0'/>"
        run_exactly -platform p.xml --cfg=network/model:$model ./traffic "${words[@]}"
        expect_between time "$steady * 0.999" "$steady * 1.001"
    done
done

# A host that fails takes down its ranks, unless they have ended.
printf '2 0\n5 1\n' >state
pair "$link" "state_file='state'"
attempt_steps "a a b a" "sleep 3" "flops 9e9" "sleep 3" "receive 0"
expect_error 1 "host a failed at 2 s, and took down ranks 0-1, 3"
steps "a b" "sleep 1" "sleep 9, say end"
expect_said end 9
echo "0 0" >dead
pair "$link" "state_file='dead'"
attempt_steps a "say started"
expect_in err "host a failed at 0 s, and took down rank 0"
expect_whole out ""
# So does one that stops for good.
echo "1 0" >speed
pair "$link" "speed_file='speed'"
attempt_steps a "flops 2e9"
expect_in err "host a failed at 1 s"

# A link that fails loses what crosses it or needs it meanwhile, and nothing else.
pair "$link state_file='state'"
attempt_steps "a a b" "" "send 2 3e6" "receive 1"
expect_error 1 "lost a transfer from a to b: link ab failed at 2 s, and took down ranks 1-2"
attempt_steps "a b" "sleep 3, send 1 100" "receive 0"
expect_in err "at 3 s"
expect_in err "link ab failed at 2 s"
steps "a b" "send 1 1e6, sleep 5, send 1 1e6" "receive 0, receive 0, say end"
expect_said end 7

printf '1 1\n\n0 2\n' >state
attempt_steps a ""
expect_error 2 'state:3: error: "0 2" is not valid in a profile'
expect_in err "dates must not decrease"
pair "$link" "" "<trace id='t'>
    0 1
    1 fast</trace><trace_connect kind='SPEED' trace='t' element='a'/>"
attempt_steps a ""
expect_in err 'p.xml:4: error: "1 fast" is not valid in a profile'
