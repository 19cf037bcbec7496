#!/usr/bin/env bash
# Time-independent traces: a replay takes the time of its run, and a faulty trace is refused.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/recorded.c

simulated_time() {
    sed -n 's/^Simulated time: \(.*\) seconds\.$/\1/p' err
}

# expect_time SECONDS [RELATIVE_ERROR]
expect_time() {
    awk "BEGIN { exit !(($(simulated_time) / ($1) - 1) ^ 2 <= ${2:-1e-6} ^ 2) }" ||
        fail "the time is not $1"
}

# round_trip WAY RELATIVE_ERROR FLAGS...
round_trip() {
    local plain
    run_exactly "${@:3}" ./recorded "$1"
    plain=$(simulated_time)
    run_exactly "${@:3}" -trace-ti -trace-file "$1.txt" ./recorded "$1"
    expect_time "$plain" 0
    run "${@:3}" -replay "$1.txt"
    expect_time "$plain" "$2"
}

cluster=(-np 5 -platform round_numbers.xml -set c.lat=20us)
for defaults in maquette simgrid; do
    for way in messages collectives communicators unusual modes; do
        round_trip "$way" 1e-6 "${cluster[@]}" -defaults "$defaults"
    done
    round_trip polls 1e-3 "${cluster[@]}" -defaults "$defaults"
done
printf 'n0:3\nn1:3\n' >crowded
for way in messages collectives; do
    round_trip "$way" 1e-6 -np 6 -platform round_numbers.xml -hostfile crowded \
        "--cfg=smpi/os:0:1e-4:0 smpi/ois:0:2e-4:0 smpi/or:0:3e-4:0 smpi/init:1e-3"
done
round_trip communicators 1e-4 "${cluster[@]}" --cfg=smpi/bcast:arrival_pattern_aware

# A trace is independent of the machine and of the algorithms.
run_exactly "${cluster[@]}" -trace-ti --cfg=tracing/smpi/format/ti-one-file:yes ./recorded collectives polls
other=(-platform round_numbers.xml -set c.bw=0.1x -set c.speed=2x --cfg=smpi/coll-selector:ompi)
run_exactly -np 5 "${other[@]}" ./recorded collectives polls
direct=$(simulated_time)
run "${other[@]}" -replay smpi_simgrid.txt
expect_time "$direct" 1e-3
expect_in err "5 ranks"

# Measured computation is kept as flops.
run -np 4 -trace-ti ./recorded unusual
measured=$(simulated_time)
run -replay smpi_simgrid.txt
expect_time "$measured" 1e-4

# SimGrid 3.32 recorded `recorded messages collectives`, and replays it in this time.
run -defaults simgrid -platform "$tests/stored/traces/simgrid.xml" -replay "$tests/stored/traces/simgrid.txt"
expect_time 0.389674 1e-4

# Version 1 of our own: a second of computing and one of sleep, 2 ms for a probe, then 10 MB.
run -platform round_numbers.xml -replay "$tests/stored/traces/version-1.txt"
expect_time 2.014

for refusal in "background=nonblocking collectives" "window=one-sided communication"; do
    attempt smpirun -np 3 -trace-ti -trace-file refused.txt ./recorded messages "${refusal%=*}"
    expect_error 2 "cannot express ${refusal#*=}"
    [[ ! -e refused.txt && ! -e refused.txt_files ]] || fail "a refused trace was left"
done

echo lines >index
while IFS='|' read -r line message; do
    printf '0 init\n\n%s\n' "$line" >lines
    attempt smpirun -np 2 -replay index
    expect_error 2 "lines:3: error: $message"
done <<'END'
0 sned 1 0 8|"sned" is not an action
2 barrier|"2" is not a valid rank
0 send 2 0 8|"2" is not a valid destination
0 send 1 0|send lacks a count
0 send 1 0 1,5|"1,5" is not a valid count
0 recv 1 0 8 60|"60" is not a valid type
0 compute -1|"-1" is not a valid number of flops
0 gatherv 1 1|gatherv lacks a count
0 barrier 1|barrier has a field too many
END

: >lines
attempt smpirun -replay index
expect_error 2 "this trace holds no action"
printf '0 init\n0 compute 1' >lines
run -replay index
expect_in err "was the trace cut short?"

# A replay that cannot end is a deadlock like any other.
printf '0 recv 1 0 8\n1 barrier\n' >lines
attempt smpirun -replay index
expect_error 3 "MPI_Recv"
attempt smpirun -np 4 -replay messages.txt
expect_error 2 "the trace has 6 ranks, not 4"
