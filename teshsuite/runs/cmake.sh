#!/usr/bin/env bash
# A project that calls find_package(MPI) configures against our compilers, builds and runs.
# packages: gfortran
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compilers="-D@_C_COMPILER=$build/bin/smpicc -D@_CXX_COMPILER=$build/bin/smpicxx -D@_Fortran_COMPILER=$build/bin/smpif90"
for hint in "${compilers//-D@/-DMPI}" "-DMPI_HOME=$build/mpi" "${compilers//-D@/-DCMAKE}"; do
    rm -rf user
    # shellcheck disable=SC2086 # a list of words
    attempt cmake -S "$tests/cmake_user" -B user $hint
    expect_status 0
    attempt cmake --build user
    expect_status 0
    ldd user/in_c >needed
    expect_in needed libmaquette.so
    run -np 6 user/in_c
    expect_ok
    run -np 3 user/in_cxx
    expect_ok
    run -np 3 user/in_fortran
    expect_ok
done
