#!/usr/bin/env bash
# The summary, -explain and -report, on runs whose answers are worked out by hand.
# packages: jq chromium
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/known_paths.c -fno-optimize-sibling-calls

# study RANKS NAME [flags]
study() {
    run_exactly -np "$1" -platform round_numbers.xml -explain -report run.json "${@:3}" ./known_paths "$2"
    holds '[.critical_path[].seconds] | add' "$(jq .simulated_time run.json)"
    holds '[.by_rank[].waiting] | add' "$(jq '.waiting * .ranks' run.json)"
}

# holds FILTER VALUE [TOLERANCE]: in run.json. The value may be an expression.
holds() {
    jq -e "(($1) - ($2)) | fabs <= ${3:-1e-8}" run.json >/dev/null || fail "$1 is $(jq "$1" run.json), not $2"
}

says() {
    [[ $(jq -r "$1" run.json) == "$2" ]] || fail "$1 is $(jq "$1" run.json), not $2"
}

# path_is COMPUTATION LATENCY BANDWIDTH CONTENTION [TOLERANCE]
path_is() {
    local part parts=(computation latency bandwidth contention)
    for part in 0 1 2 3; do
        holds ".critical_path[] | select(.part == \"${parts[part]}\").seconds" "${*:part+1:1}" "${5:-1e-8}"
    done
}

# Rank 2 computes for 2.5 s, off the path. Of the 6.524 s of all three, rank 1 waits for one.
study 3 relay
path_is 3 0.002 0.01 0
says '.critical_sites[0].place' "relay at $tests/programs/$(line_of known_paths.c "the long computation")"
holds '.critical_sites[0].seconds' 2
holds '.by_rank[1].waiting' 1
holds '.by_rank[0].communicating' 0.012
holds '.computing' 5.5/3
says '.calls[0] | [.call, .calls] | join(" ")' "MPI_Recv 1"
says '.traffic | tojson' '[{"from":0,"to":1,"messages":1,"bytes":9999984}]'
says '.message_sizes[0].at_least' $((1 << 23))
says .format_version 1
# Version 1 keeps its members, and what they mean.
jq -e --slurpfile old "$tests/stored/report-1.json" '. as $new | $old[0]
    | all(paths(scalars) as $path | getpath($path) as $was | $new | getpath($path)
          | if type == "number" then (. - $was | fabs) <= 1e-9 * $was else . == $was end; .)' \
    run.json >/dev/null || fail "the report differs from the stored one"
expect_in err "The critical path, which ends in rank 1:"
summary=$(tail -n 3 err)
run_exactly -np 3 -platform round_numbers.xml ./known_paths relay
expect_in err "The ranks' time: 84.3 % computing, 0.4 % communicating, 15.3 % waiting."
expect_in err "Dearest calls: MPI_Recv 15.5 %, MPI_Send 0.2 %."
[[ $(tail -n 3 err) == "$summary" ]] || fail "a report has changed the summary"

study 5 incast
path_is 0 0.002 0.01 0.03
says '.critical_links[0].link' c_link_0_DOWN
says '.links[0].link' c_link_0_DOWN
holds '.links[0].use' 0.04/0.042 1e-5

study 2 pingpong
path_is 0 2 1000*16e-9 0
says '.critical_sites[0].place' "send at $tests/programs/$(line_of known_paths.c "the send")"
holds .messages 1000

study 2 stream # they take turns, and only the first one's latency shows
path_is 0 0.002 0.005 0
study 2 hidden
path_is 0.1 0 0 0
study 2 exposed
path_is 0 0.002 0.01 0
holds '.by_rank[1].communicating' 0.011
study 2 polling
path_is 0 0.002 0.01 0
holds '.by_rank[1].waiting' 1 1e-6

study 2 put # the data, then the receipt
holds '.calls[] | select(.call == "MPI_Win_flush").communicating' 0.014 1e-6
holds '.critical_path[] | select(.part == "other").seconds' 0 1e-6

study 2 locking --cfg=smpi/ois:0:0.5:0 # a latency each way, and an overhead: none of it is computation
holds .computing 0
holds '.calls[] | select(.call == "MPI_Win_lock").communicating' 0.004
holds '.calls[] | select(.call == "MPI_Put").communicating' 0.5

study 2 dozing -trace-file run.trace
path_is 1 0 0 0
holds '.critical_path[] | select(.part == "sleep").seconds' 3
holds '.by_rank[1].sleeping' 3
expect_in run.trace computing
expect_in run.trace sleeping
run_exactly -np 2 -platform round_numbers.xml ./known_paths dozing
expect_in err "The ranks' time: 25 % computing, 0 % communicating, 0 % waiting, 75 % sleeping."

study 2 behind --cfg=smpi/allreduce:rdb # one exchange, then the three seconds of the reduction
expect_between reduction 2.99999 3.00001
holds .simulated_time 3.002 1e-6
holds '.by_rank[1].sleeping' 1
says '[.calls[].call] | index("MPI_Reduce_local")' null # the rank did not call it
attempt smpirun -np 2 ./known_paths crash_behind
expect_status 134
expect_line err "  #? slow_reduction at *$(line_of known_paths.c "the crash")"

# Four messages of 10 MB meet on a link. Alone, one would send 1 MB in the first millisecond, and the
# rest in 18 at half the rate; together they take 79 ms.
cat >slowing.lua <<'END'
cluster { id = "c", hosts = 5, speed = "1Gf", bw = "1GBps", lat = "1ms" }
trace { id = "t", steps = { { 0, "1GBps" }, { 0.003, "0.5GBps" } } }
trace_connect { trace = "t", element = "c_link_0_DOWN", kind = "BANDWIDTH" }
END
study 5 incast -platform slowing.lua
path_is 0 0.002 0.019 0.06

# Each round ends one exchange after its slowest rank.
study 2 straggler --cfg=smpi/allreduce:rdb
path_is 3 0.018 9*24e-9 0 0.00201
says '.algorithms[0] | [.operation, .algorithm, .calls, .most_bytes] | join(" ")' "allreduce rdb 10 8"

# The command in a report gives the same run, and users' texts stay text.
odd=$'<img src=x onerror="document.body.remove()">\'\\\t\xff é'
sed "s/prefix=\"n\"/prefix=\"\&lt;n\"/; s/id=\"c\"/id=\"\&lt;b\&gt;\"/" round_numbers.xml >"$odd.xml"
SMPI_DEFAULTS=simgrid run_exactly -np 5 -platform "$odd.xml" -report run.json -report run.html \
    -explain ./known_paths incast "it's \$HOME"
says '.links[0].link' '<b>_link_0_DOWN'
iconv -f UTF-8 -t UTF-8 run.json >/dev/null || fail "the report is not UTF-8"
cp run.json first.json
cp -- "$odd.xml" "${odd/$'\xff'/$'\xef\xbf\xbd'}.xml"
attempt bash -c "$(jq -r .command run.json)"
expect_status 0
[[ $(jq -c . first.json) == "$(jq -c . run.json)" ]] || fail "the command does not reproduce the run"

# The browser shows the page's sections, runs its script, and asks for nothing else.
as_root=()
((EUID != 0)) || as_root=(--no-sandbox)
sed 's|</script>|document.querySelector("th").click();\
document.title = "first " + document.querySelector("td").textContent;&|' run.html >clicked.html
attempt timeout 120 chromium --headless --disable-gpu --disable-quic --no-first-run "${as_root[@]}" \
    --disable-background-networking --disable-component-update --disable-sync \
    --user-data-dir=profile --dump-dom "file://$PWD/clicked.html"
expect_status 0
expect_in out "<title>first bandwidth</title>"
for section in "Critical path" Timeline "Time by call site" "Who sends to whom" "Busiest links" Settings; do
    expect_in out "<h2>$section</h2>"
done
expect_in out "<td>&lt;b&gt;_link_0_DOWN</td>"
! grep -qE '<(img|b)[ >]|(src|href)="[^d]' out || fail "the page holds a user's markup, or a reference"

run_exactly -np 10000 -platform round_numbers.xml -report run.html ./known_paths straggler
expect_in run.html "A row stands for 256 ranks."
(($(wc -c <run.html) < 200000)) || fail "the page of 10,000 ranks is large"

# On a terminal, the program waits for a line that comes only after the first word of progress.
: >terminal
# shellcheck disable=SC2094 # it watches what the terminal shows
{ timeout 60 sh -c 'until grep -q "the simulation is at 1 s" terminal; do sleep 0.2; done'; echo; } |
    script -qec "smpirun -np 1 -platform round_numbers.xml --cfg=smpi/simulate-computation:no \
        ./known_paths stalled" /dev/null >terminal
expect_in terminal "the simulation is at 1 s"

# However a run ends, its report is whole.
for ending in abort=5 deadlock=3 crash=139 interrupt=143; do
    rm run.json
    attempt smpirun -np 2 -platform round_numbers.xml --cfg=smpi/simulate-computation:no -explain \
        -report run.json ./known_paths fail "${ending%=*}"
    expect_status "${ending#*=}"
    says .exit_status "${ending#*=}"
    holds '.by_rank[1].waiting' 1 0.003
done

for flags in "-report run.json -explain -trace" -trace-ti "-trace -defaults simgrid"; do
    # shellcheck disable=SC2086 # several words
    attempt timeout 60 smpirun -np 2 --cfg=smpi/simulate-computation:no $flags ./known_paths endless
    expect_status 3
done

attempt smpirun -np 2 -report run.json -trace-file run.json ./known_paths fail abort
expect_status 2
for refusal in "absent/run.html=No such file" "run.txt=end it with .html or .json"; do
    attempt smpirun -np 2 -report run.json -report "${refusal%=*}" ./known_paths fail abort
    expect_status 2
    expect_in err "${refusal#*=}"
    says .exit_status 3
done
ln -s /dev/full full.json
attempt smpirun -np 2 -report full.json ./known_paths pingpong
expect_status 1
expect_in err "No space left on device"
[[ -z $(find . -maxdepth 1 -name '.maquette*') ]] || fail "a draft was left behind"
