#!/usr/bin/env bash
# Programs as Debian ships them, MPICH's C++ bindings, and the binaries that we must refuse.
# packages: libmpich-dev netpipe-mpich2 libscalapack-mpich2.2
# unpacked: scalapack-mpi-test scalapack-test-common
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

mpich=-I/usr/include/x86_64-linux-gnu/mpich

run -np 2 NPmpich2 -i -u 100000 -n 3
cat err >>out
(($(grep -c 'Integrity check passed' out) >= 20)) || fail "NetPIPE has checked too few sizes"
! grep -qi 'failed' out || fail "NetPIPE has found wrong bytes"

scalapack=$build/teshsuite/unpacked/usr/lib/x86_64-linux-gnu/scalapack
[[ -d $scalapack ]] || fail "tools/check unpacks ScaLAPACK's tests"
cp "$scalapack/mpich-tests/LU.dat" .
run -np 4 "$scalapack/mpich-tests/xdlu"
expect_in out " 240 tests completed and passed residual checks"
expect_in out " 0 tests completed and failed residual checks"

c++ $mpich -I"$tests/programs" "$tests/prebuilt/cxx_bindings.cpp" -lmpichcxx -lmpich -o cxx_bindings
run -np 4 env A=1 ./cxx_bindings
expect_ok

# A launcher script in front, and children behind: one is an MPI program, which MPICH runs alone.
cc $mpich -no-pie -I"$tests/programs" "$tests/prebuilt/children.c" -lmpich -o children
printf '#!/bin/sh\nexport GREETING=hello\nexec "$@"\n' >launcher
chmod +x launcher
run -np 3 ./launcher ./children
expect_ok

# expect_unfit PROGRAM TEXT HINT: with or without env, and none of the program's output appears.
expect_unfit() {
    for launcher in "" "env A=1"; do
        # shellcheck disable=SC2086
        attempt smpirun -np 2 $launcher "$1"
        expect_status 2
        expect_whole out ""
        expect_in err "$2"
        expect_in err "$3"
    done
}

echo 'int MPI_Init(void) { return 0; }' >library.c
echo 'int MPI_Init(void), puts(const char *); int main(void) { MPI_Init(); return !puts("MPI_Init"); }' >user.c
cc -static -s user.c library.c -o static
expect_unfit ./static "linked statically" "without -static"

# build_against SONAME FUNCTION: a program that calls a library which the loader will not find.
build_against() {
    cc -DMPI_Init="$2" -shared library.c -Wl,-soname,"$1" -o library.so
    cc -DMPI_Init="$2" user.c library.so -o user
}

build_against libmpi.so.40 ompi_function
expect_unfit ./user "built for another MPI library (Open MPI)" "its build for MPICH"
build_against libmpich.so.12 MPI_Of_tomorrow
expect_unfit ./user "nor its libraries have: MPI_Of_tomorrow" "Maquette has MPI 4.0"
build_against libgone.so.1 gone
expect_unfit ./user "not found: libgone.so.1" LD_LIBRARY_PATH

# A script hides its program, yet the run cannot pass for a simulation.
for case in user:127 static:2; do
    printf '#!/bin/sh\n./%s\n' "${case%:*}" >launcher
    attempt smpirun -np 2 ./launcher
    expect_status "${case#*:}"
    expect_in err "nothing was simulated"
done

# As an interpreter loads its extension.
printf '#include <mpi.h>\nint start(void) { return MPI_Init(0, 0); }\n' >extension.c
cc $mpich -shared -fPIC extension.c -lmpich -o extension.so
printf '#include <dlfcn.h>\nint main(void) { return ((int (*)(void))dlsym(dlopen("./extension.so", RTLD_NOW), "start"))(); }\n' >host.c
cc host.c -o host
expect_unfit ./host "loaded MPI only after its start" "link the executable itself"
(($(grep -c error: err) == 1)) || fail "one message is enough"
