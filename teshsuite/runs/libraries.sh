#!/usr/bin/env bash
# A library's data are private to each rank, whether it is linked or opened.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

mkdir plugins
cc -O2 -shared -fPIC "$tests/programs/library.c" -o plugins/libcount.so

expect_totals() {
    sort out >sorted
    expect_whole sorted $'total 11\ntotal 12\ntotal 13'
}

compile programs/library_user.c -Lplugins -Wl,--no-as-needed,-rpath,"$scratch/plugins" -lcount
run -np 3 ./library_user
expect_totals

# shellcheck disable=SC2016 # the loader expands $ORIGIN
{
    compile programs/library_user.c -Wl,-rpath,'$ORIGIN/plugins'
    for name in libcount.so ./plugins/libcount.so '$ORIGIN/plugins/libcount.so'; do
        run -np 3 ./library_user "$name"
        expect_totals
    done
}
