#!/usr/bin/env bash
# Maquette itself under AddressSanitizer and UBSan: the unit tests, and a sample of whole programs.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

sanitized=$build/teshsuite/sanitized
attempt cmake -S "$tests/.." -B "$sanitized" -C "$tests/sanitizers.cmake" -DCMAKE_BUILD_TYPE=Sanitized
expect_status 0
attempt cmake --build "$sanitized" --parallel "$(nproc)" --target unit-tests smpicc smpirun
expect_status 0
export PATH=$sanitized/bin:$PATH UBSAN_OPTIONS=print_stacktrace=1

# The tests and the commands leave it to their end to free what they have.
export ASAN_OPTIONS=detect_leaks=0
attempt ctest --test-dir "$sanitized" -R '^unit/' --output-on-failure --no-tests=error
[[ $status == 0 ]] || { cat out; exit 1; }

flags=(-O0 "-fsanitize=address,undefined" -fno-sanitize-recover=all)
for name in ${CASES:-coll-inter coll-nonblocking comm-sessions comm-spawn comm-topologies errors-classes \
    io-forms objects-attributes-info p2p-buffered-cancel p2p-partitioned process-globals rma-epochs type-decoding}; do
    compile "programs/cases/$name.c" "${flags[@]}"
    run -np "$(ranks_of "$name.c")" "./$name"
    expect_ok
done

compile programs/random_program.c "${flags[@]}"
run -np 7 -analyze ./random_program 1 20
expect_ok
run -np 6 -defaults simgrid -platform one_link.xml -trace -report run.html -explain ./random_program 2 20
expect_ok
run -np 5 --cfg=smpi/coll-selector:automatic ./random_program 3 10
expect_ok

compile programs/deadlocks.c "${flags[@]}"
for how in ring tag "window locks"; do
    # shellcheck disable=SC2086 # several words
    attempt smpirun -np 2 ./deadlocks $how
    expect_status 3
done
