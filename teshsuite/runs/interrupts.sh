#!/usr/bin/env bash
# Ctrl-C and SIGTERM show where the ranks are, lose no output and leave no file behind.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/endless.c
mkdir temporary
export TMPDIR=$PWD/temporary

# interrupt SIGNAL STATUS HOW [flags]
interrupt() {
    rm -f started
    last_run="$*"
    # A command in the background would ignore SIGINT.
    env --default-signal=INT smpirun -np 3 "${@:4}" ./endless "$3" >out 2>err &
    until [[ -e started ]]; do
        kill -0 $! || fail "it has ended by itself"
        sleep 0.02
    done
    kill -"$1" $!
    status=0
    wait $! || status=$?
    expect_status "$2"
    expect_line err "smpirun: error: at * s, the run was interrupted by signal $(($2 - 128)) (*)"
    sort out >sorted
    expect_whole sorted $'rank 0 was here\nrank 1 was here\nrank 2 was here'
    [[ ! $(ls -A temporary) ]] || fail "a temporary file is left"
}

for how in computes pauses; do
    interrupt INT 130 $how
    expect_line err "  rank 0 on node-0 computes at *endless.c:*"
    expect_line err "  rank 1 on node-1 is in MPI_Recv at *$(line_of endless.c waits), like rank 2"
    expect_line err "    needs: a message from rank 0 with tag 0 on MPI_COMM_WORLD"
done
interrupt TERM 143 communicates
expect_line err "*#? main at *$(line_of endless.c communicates)"
