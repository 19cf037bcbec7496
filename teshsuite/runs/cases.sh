#!/usr/bin/env bash
# The self-checking programs, under our defaults and under SimGrid's.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

for source in "$tests"/programs/cases/*; do
    name=$(basename "$source")
    ranks=$(ranks_of "$name")
    compile "programs/cases/$name"
    run -np "$ranks" "./${name%.*}"
    expect_ok
    run -np "$ranks" -defaults simgrid -platform one_link.xml "./${name%.*}"
    expect_ok
    run_exactly -np "$ranks" -platform one_link.xml "./${name%.*}" # two ranks on each host
    expect_ok
done

# With these flags, the linker copies the C library's variables into the program.
for flags in -no-pie -fPIE; do
    for name in process-libc-variables process-strtok-getopt process-globals process-ambient; do
        compile "programs/cases/$name.c" "$flags"
        run -np "$(ranks_of "$name.c")" "./$name"
        expect_ok
    done
done

for name in coll-inter comm-topologies; do
    compile "programs/cases/$name.c" -DLARGE_COUNTS
    run -np "$(ranks_of "$name.c")" "./$name"
    expect_ok
done
