#!/usr/bin/env bash
# smpisweep on this machine.
# shellcheck source=teshsuite/sweeping.sh
source "$(dirname "$0")/../sweeping.sh"

# Each point takes 8 / np s of computation, 50 us of latency, and a megabyte at the bandwidth.
grid=(-vary "np=4,2" -vary "one_link.bb_bw=1MBps,8x" -o grid.csv -- -quiet -np 8 "${common[@]}"
    -report run.json -trace ./sweep_point plain "{np} of {other}")
sweep 0 "${grid[@]}"
expect_runs "2 plain,2 plain,4 plain,4 plain"
expect_in grid.csv np,one_link.bb_bw,simulated_time,exit_status,speed_up,efficiency,
expect_columns grid.csv 1-4 4,1MBps,3.00005,0 4,8x,2.00105,0 2,1MBps,5.00005,0 2,8x,4.00105,0
expect_columns grid.csv 5,6 "$(awk 'BEGIN { s = 5.00005 / 3.00005; t = 4.00105 / 2.00105
    printf "%.9g,%.9g\n%.9g,%.9g", s, s / 2, t, t / 2 }')" 1,1 1,1
expect_in err "[4/4] "
expect_whole grid.points/4_8x/stdout "4 of {other}"
expect_in grid.points/2_1MBps/run.json 5.00005
[[ ! -e run.json && $(echo grid.points/*/*.trace | wc -w) == 4 ]] || fail "the points share a report or a trace"
for title in "Time by ranks" "Time by one_link.bb_bw" Speed-up Efficiency; do
    expect_in grid.html "<h2>$title</h2>"
done
attempt sh grid.points/4_1MBps/command
expect_in err "Simulated time: 3.00005 seconds."

# Resuming: a whole table, one without a row, and one that was cut in a row.
cp grid.csv whole.csv
sweep 0 "${grid[@]}"
expect_runs ""
cmp grid.csv whole.csv
head -n -1 whole.csv | head -c -9 >grid.csv
sweep 0 "${grid[@]}"
expect_runs "2 plain,2 plain"
expect_columns grid.csv 3 3.00005 2.00105 5.00005 4.00105

# As a spreadsheet saves it: sorted, rounded, with semicolons, and with a column of the user's.
cp grid.csv whole.csv
{
    printf '\xef\xbb\xbf%s;remark;\r\n' "$(head -n 1 whole.csv | tr , ';')"
    tail -n +2 whole.csv | sort | sed -E 's/,/;/g; s/([0-9])\.([0-9]{2})[0-9]*/\1,\2/g; s/$/;kept;\r/'
    printf ';;;\r\n'
} >grid.csv
sweep 0 "${grid[@]}"
expect_runs ""
expect_whole grid.csv "$(sed '1s/$/,remark/; 2,$s/$/,kept/' whole.csv)"

# refused TEXT ARGUMENTS...: nothing runs, and the table stays as it is.
refused() {
    cp grid.csv before.csv
    sweep 2 "${@:2}"
    expect_in err "$1"
    expect_runs ""
    cmp grid.csv before.csv
}

{ echo "My results"; cat whole.csv; } >grid.csv
refused 'grid.csv: error: the first row has no heading "output"' "${grid[@]}"
{ cat whole.csv; printf 'Total,,14'; } >grid.csv
refused "grid.csv:6: error: this row is no point" "${grid[@]}"
cp whole.csv grid.csv
refused "comes from another command" "${grid[@]}" more
refused "has no column smpi/bcast" -vary smpi/bcast=default "${grid[@]}"
echo >>one_link.xml
refused "has changed since this result" "${grid[@]}"
sweep 0 -restart "${grid[@]}"
expect_runs "2 plain,2 plain,4 plain,4 plain"

# Other lists add to the table.
sweep 0 -vary np=8,4 "${grid[@]:2}"
expect_runs "8 plain,8 plain"
expect_columns grid.csv 1,3 2,5.00005 2,4.00105 8,2.00005 8,1.00105 4,3.00005 4,2.00105

# Only the last point is bad in each of these.
plain=(-- -np 2 "${common[@]}" ./sweep_point plain)
refused "one_link" -vary no_such.bw=1x "${plain[@]}"
refused "bb_bw" -vary one_link.no_such=1x "${plain[@]}"
refused "fast" -vary one_link.bw=1GBps,fast "${plain[@]}"
refused "no_such" -vary smpi/allreduce=rdb,no_such "${plain[@]}"
refused "the nearest is smpi/allreduce" -vary smpi/alreduce=rdb "${plain[@]}"
refused "cannot read none.xml" -vary platform=one_link.xml,none.xml "${plain[@]}"
refused "the point np=0 cannot run" -vary np=2,0 "${plain[@]}"
refused "cannot run ./none" -vary name=sweep_point,none -- "./{name}"
refused '"2" twice' -vary np=2,2 "${plain[@]}"
refused "empty value" -vary np=2, "${plain[@]}"
refused "at most 100000" -vary "np=$(seq -s, 400)" -vary "smpi/init=$(seq -s, 400)" "${plain[@]}"
refused "cannot make the folder" -vary np=2 -o none/runs.csv "${plain[@]}"
refused "after a --" -vary np=2 ./sweep_point
[[ ! -e sweep.csv && ! -e sweep.points ]] || fail "a refused sweep has left files"

# Platforms, options and inputs; a program that works in its point's folder.
sed 's/50us/2s/' one_link.xml >far.xml
echo typed >input
sweep 0 -separate -input input -vary platform=one_link.xml,far.xml -vary smpi/init=0,1s "${plain[@]}"
expect_in sweep.html ">1s</text>"
expect_columns sweep.csv 3 4.00805 5.00805 6.008 7.008
expect_runs ""
expect_whole sweep.points/far.xml_1s/runs "2 plain"
expect_in sweep.points/far.xml_1s/stdout typed

# A replay needs no program.
run "${common[@]}" -np 2 -trace-ti -trace-file recorded.txt ./sweep_point plain </dev/null
sweep 0 -vary one_link.bb_lat=50us,1s -o replay.csv -- -np 2 "${common[@]}" -replay recorded.txt
expect_columns replay.csv 2 4.00805 5.008

# A failure is recorded. An interrupted point is not, and the rows before it are there already.
actions=(-j 1 -vary "action=abort,plain,hang" -o actions.csv -- -np 2 "${common[@]}" ./sweep_point "{action}")
: >runs
smpisweep "${actions[@]}" 2>interrupted &
await grep hang runs
expect_columns actions.csv 1-3 abort,,5 plain,4.00805,0
sweep 2 "${actions[@]}"
expect_in err "another smpisweep is writing actions.csv"
kill -TERM $!
wait $! || status=$?
expect_status 143
expect_in interrupted "1 did not end"
expect_in actions.html MPI_Abort
sweep 0 -time-limit 0.2 "${actions[@]}"
expect_columns actions.csv 1-3 abort,,5 plain,4.00805,0 hang,,143
expect_in actions.csv "stopped at the limit of 0.2 s"
touch go
sweep 0 -retry "${actions[@]}"
expect_runs "2 abort,2 hang"
expect_columns actions.csv 1-3 abort,,5 plain,4.00805,0 hang,4.00805,0
sweep 1 -vary np=2 -o failing.csv -- "${common[@]}" ./sweep_point abort

# Users' text stays text.
words=(-vary "word=${hostile//,/\\,},../up" -o words.csv "${plain[@]}" "{word}")
sweep 0 "${words[@]}"
expect_whole words.points/_1_1*/stdout "$hostile"
expect_whole words.points/_._up+*/stdout ../up
expect_in words.csv "\"'=1+1 <b>\"\"x"
! grep -q '<b>' words.html || fail "a value has become a tag"
attempt sh words.points/_1_1*/command
expect_whole out "$hostile"
sweep 0 "${words[@]}"
expect_runs ""
[[ ! -e pwned ]] || fail "a value was run"

# A sweep stored by the first release.
cp -r "$tests"/stored/sweep-1/* .
sweep 0 -vary np=4,8 -o stored.csv -- -platform stored.xml --cfg=smpi/simulate-computation:no ./stored.sh
expect_runs ""
expect_columns stored.csv 1-3 4,2.00805,0 8,1.00805,0
