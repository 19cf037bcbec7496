#!/usr/bin/env bash
# Programs with large globals give the same results from an image for each rank as from one that
# they share, which any -wrapper asks for.
# packages: gfortran
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

# both_ways STATUS ARGUMENTS...: the output and the report differ only by the word for the way.
both_ways() {
    local wanted=$1
    shift
    attempt smpirun --cfg=smpi/simulate-computation:no -wrapper env "$@"
    expect_status "$wanted"
    ((wanted != 0)) || expect_line out shared
    cat out err | comparable >when_shared
    attempt smpirun --cfg=smpi/simulate-computation:no "$@"
    expect_status "$wanted"
    ((wanted != 0)) || expect_line out images
    cat out err | comparable | diff when_shared - || fail "the two ways differ"
}

comparable() {
    sed -E 's/^images$/shared/; s/0x[0-9a-f]+/ADDRESS/g; /real time/d'
}

# place_of FILE LABEL
place_of() {
    basename "$(line_of "images/$1" "$2")"
}

compile programs/images/pointers.c -fopenmp
both_ways 0 -np 5 ./pointers
expect_line out "handled 1"
both_ways 139 -np 5 ./pointers crash
expect_in err "$(place_of pointers.c crash)"
expect_in err "$(place_of pointers.c caller)"
both_ways 139 -np 5 ./pointers constant
expect_in err "$(place_of pointers.c constant)"
both_ways 3 -np 5 ./pointers deadlock
expect_in err "$(place_of pointers.c deadlock)"
expect_in err "$(place_of pointers.c caller)"

# A call site is one place, whichever rank calls from it.
run_exactly -np 5 -wrapper env -report shared.json ./pointers
run_exactly -np 5 -report images.json ./pointers
expect_in images.json pointers.c:
diff <(grep pointers.c: shared.json) <(grep pointers.c: images.json) || fail "the call sites differ"

# Images would take too many mappings.
run_exactly -np 2000 ./pointers
expect_line out shared

for flags in -DINTS=1000 -DTHREAD_LOCAL_POINTER -DWRAPPER -DLOOKS_UP -DSHARES -rdynamic -no-pie \
    -Wl,-z,pack-relative-relocs; do
    compile programs/images/pointers.c "$flags"
    run_exactly -np 3 ./pointers
    expect_line out shared
done

compile programs/images/objects.cpp
both_ways 0 -np 4 ./objects

smpif90 -O2 -g -w "$tests/programs/images/commons.f90" -o commons
both_ways 0 -np 4 ./commons
both_ways 2 -np 4 ./commons stop
expect_in err "$(place_of commons.f90 stop)"
