#!/usr/bin/env bash
# Under AddressSanitizer, Valgrind and GDB, a program's errors are found, and no others.
# packages: valgrind gdb
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

at() {
    line_of memory_errors.c "$1"
}

# expect_report HOW TEXT
expect_report() {
    attempt smpirun -np 3 ./memory_errors "$1"
    expect_error 1 "$2"
    expect_in err "$(at "$1")"
    (($(grep -c "was here" out) == 3)) || fail "output is lost"
}

# Globals of these sizes are copied whole, copied by pages, and moved.
for size in 100 100000 1000000; do
    compile programs/memory_errors.c -O0 -fsanitize=address,undefined -fno-sanitize=bounds -DLARGE=$size
    for fake_stacks in 0 1; do
        ASAN_OPTIONS=detect_stack_use_after_return=$fake_stacks run -np 3 -quiet ./memory_errors none
        expect_whole err ""
    done
    expect_report global "AddressSanitizer: global-buffer-overflow"
done
expect_line err "smpirun: error: at * s, rank 1 on node-1 was stopped by the sanitizer, *"
expect_report heap "AddressSanitizer: heap-buffer-overflow"
expect_report stack "AddressSanitizer: stack-buffer-overflow"
expect_report leak "LeakSanitizer: detected memory leaks"
attempt smpirun -np 3 ./memory_errors deadlock
expect_status 3
! grep -q Sanitizer err || fail "a deadlock draws a word from the sanitizer"

compile programs/memory_errors.c -fsanitize=address -static-libasan
attempt smpirun -np 3 ./memory_errors none
expect_error 2 "linked in statically"

compile programs/memory_errors.c -O0 -DLARGE=1000000
valgrind=(-np 3 -quiet -wrapper "valgrind -q --error-exitcode=9 --leak-check=full")
run "${valgrind[@]}" -analyze memory_errors none
expect_whole err ""
attempt smpirun "${valgrind[@]}" ./memory_errors deadlock
expect_status 3
attempt smpirun "${valgrind[@]}" ./memory_errors unset
expect_error 9 "$(at unset)"
expect_line err "smpirun: notice: rank 1 has made 1 of Valgrind's errors"

printf '%s\n' start "break be_right if (int)maquette_rank == 2" continue continue >commands
attempt smpirun -np 3 -gdb ./memory_errors none <commands
expect_status 0
expect_in out "be_right (rank=2)"
expect_in err "Simulated time: "

run -np 2 -wrapper "sh -c 'echo \"\$0, \$1\"; exec \"\$0\" \"\$1\"'" memory_errors "two words"
expect_line out "./memory_errors, two words"
attempt smpirun -wrapper 'true | true' ./memory_errors
expect_error 2 "is not a simple command"
attempt smpirun -wrapper no-such-tool ./memory_errors
expect_error 127 "cannot run no-such-tool"
