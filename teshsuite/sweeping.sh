# shellcheck shell=bash disable=SC2034
# Sourced, in place of harness.sh, by the tests of smpisweep.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "${BASH_SOURCE[0]}")/harness.sh"

compile programs/sweep_point.c
seq -f 'n%.0f' 0 7 >hosts
common=(-platform one_link.xml -hostfile hosts "--cfg=smpi/simulate-computation:no,smpi/host-speed:1Gf")

# sweep STATUS ARGUMENTS...: the file "runs" then lists the points that have run.
sweep() {
    : >runs
    attempt smpisweep "${@:2}"
    expect_status "$1"
}

expect_runs() {
    [[ $(sort runs | paste -sd,) == "$1" ]] || fail "the runs are \"$(sort runs | paste -sd,)\", not \"$1\""
}

# expect_columns FILE FIELDS ROW...: those fields of the table, below its headings.
expect_columns() {
    tail -n +2 "$1" | cut -d, -f "$2" >columns
    [[ $(<columns) == "$(printf '%s\n' "${@:3}")" ]] || fail "columns $2 of $1 are $(paste -sd' ' columns)"
}

# await COMMAND...: until it succeeds.
await() {
    local end=$((SECONDS + 60))
    until "$@" &>/dev/null; do
        ((SECONDS < end)) || fail "this never succeeded: $*"
        sleep 0.05
    done
}

# A value that a shell, a spreadsheet, a browser or sbatch would like to act on.
hostile=$'=1+1 <b>"x\'$(touch pwned)`touch pwned`%j\n#SBATCH --bad; a,b'
