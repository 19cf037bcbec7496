#!/usr/bin/env bash
# Paje, Chrome and OTF2 traces, as other people's readers see them.
# packages: pajeng otf2-tools jq
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/known_paths.c
compile programs/recorded.c

# Each leaves what it has read in "out".
read_paje() {
    attempt pj_dump "$1"
    expect_status 0
    expect_whole err ""
}

read_otf2() {
    attempt otf2-print -Werror "$1"
    expect_status 0
    expect_whole err ""
}

# Each rank's slices open and close in turn, each arrow has two ends, and dates never go back.
read_chrome() {
    attempt jq -r '.traceEvents | map(select(.ph != "M"))
        | if map(.ts) != (map(.ts) | sort) then error("dates go back")
          elif any(map(select(.ph == "B" or .ph == "E")) | group_by(.tid)[] | map(.ph) | add; test("^(BE)*$") | not)
          then error("slices do not nest")
          elif any(map(select(.id)) | group_by(.id)[]; map(.ph) != ["s", "f"]) then error("an arrow is loose")
          else .[] | "\(.ph) \(.tid - 1) \(.ts) \(.name)" end' "$1"
    expect_status 0
}

# expect_count PATTERN NUMBER
expect_count() {
    [[ $(grep -c -- "$1" out) == "$2" ]] || fail "$(grep -c -- "$1" out) lines have \"$1\", not $2"
}

# trace_each ARGUMENTS...: writes t.trace, t.json and t.otf2.
trace_each() {
    for name in t.trace t.json t.otf2; do
        attempt smpirun --cfg=smpi/simulate-computation:no -platform round_numbers.xml -trace-file "$name" "$@"
        expect_status "${expected_status:-0}"
    done
}

# Rank 0 computes for a second, and its message then takes 12 ms.
trace_each -np 3 ./known_paths relay
read_paje t.trace
expect_in out "State, rank-0, MPI_STATE, 0.000000, 1.000000, 1.000000, 0.000000, computing"
expect_in out "State, rank-1, MPI_STATE, 0.000000, 1.012000, 1.012000, 0.000000, PMPI_Recv"
expect_in out "MPI_LINK, 1.000000, 1.012000, 0.012000, PTP, rank-0, rank-1, 1_2_0_1"
read_chrome t.json
expect_in out "B 0 1000000 MPI_Send"
expect_in out "f 1 1012000 message"
read_otf2 t.otf2
expect_count 'MPI_SEND  *0  *1000000000  Receiver: 1 .*Length: 9999984' 1
expect_count 'MPI_RECV  *1  *1012000000  Sender: 0 .*Length: 9999984' 1

# Twice: three messages from each of five ranks, and one more.
trace_each -np 5 ./recorded messages
read_paje t.trace
expect_count ^Link 32
expect_count PMPI_Waitall 10
read_chrome t.json
expect_count ^f 32
read_otf2 t.otf2
expect_count '^MPI_I*SEND ' 32
expect_count '^MPI_I*RECV ' 32
expect_count '^MPI_ISEND_COMPLETE' "$(grep -c '^MPI_ISEND ' out)"

# Twice, fifteen collectives on five ranks. Their messages are shown only on demand.
trace_each -np 5 ./recorded collectives background
read_paje t.trace
expect_count ^Link 0
expect_count PMPI_Iallreduce 5
read_otf2 t.otf2
expect_count ^MPI_COLLECTIVE_END 150
expect_count 'Operation: BCAST.*Root: 1 .*Sent: 2400, Received: 0' 1

for internals in no yes; do
    trace_each -np 5 --cfg=tracing/smpi/internals:$internals --cfg=tracing/smpi/display-sizes:yes \
        ./recorded communicators unusual modes polls background window
    read_paje t.trace
    read_chrome t.json
    read_otf2 t.otf2
done

# Users' texts stay text.
sed 's/prefix="n"/prefix="a \&quot;\\b"/' -i round_numbers.xml
printf 'two\n%%lines "\n' >comment
trace_each -np 2 -trace-grouped -trace-comment $'a"\n7 x' -trace-comment-file comment ./known_paths hidden $'\n"'
read_paje t.trace
expect_in out 'Container, a _\b1, MPI,'
attempt jq -r '.otherData.comment, .traceEvents[].args.name' t.json
expect_in out '%lines "'
expect_in out 'a "\b1'
attempt otf2-print -G t.otf2
expect_in out 'a "\b1'

# However a run ends, its trace is whole.
for ending in abort=5 deadlock=3 crash=139 interrupt=143; do
    rm -r t t.*
    expected_status=${ending#*=} trace_each -np 2 ./known_paths fail "${ending%=*}"
    read_paje t.trace
    expect_count ^Link 1
    read_chrome t.json
    read_otf2 t.otf2
    expect_count '^LEAVE' "$(grep -c ^ENTER out)"
done

mkdir precious
for flags in "-trace-file absent/t.trace" "-trace-file absent/t.json" "-trace-file absent/t.otf2" \
    "-trace-ti -trace-file absent/t" "-trace-file precious.otf2" "-trace -trace-comment-file absent"; do
    # shellcheck disable=SC2086 # several words
    attempt smpirun -np 2 $flags ./known_paths fail abort
    expect_status 2
done
[[ -z $(find . -maxdepth 1 -name '.maquette*' -o -name 't.??????') ]] || fail "a draft was left behind"
