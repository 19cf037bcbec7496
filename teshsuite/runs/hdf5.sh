#!/usr/bin/env bash
# Debian's parallel HDF5, unmodified, writes the file that it writes under MPICH.
# packages: libhdf5-mpich-dev hdf5-tools mpich
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

mpicc.mpich -O1 -Wall -Wextra -Werror -I"$tests/programs" -isystem /usr/include/hdf5/mpich \
    "$tests/prebuilt/hdf5_chunks.c" -o hdf5_chunks -lhdf5_mpich
run -np 7 ./hdf5_chunks ours.h5
expect_ok
attempt mpiexec.mpich -np 7 ./hdf5_chunks theirs.h5
expect_status 0
attempt h5diff --verbose ours.h5 theirs.h5
expect_status 0
expect_in out "0 differences found"
cmp ours.h5 theirs.h5 || fail "the files differ in their bytes"
