#!/usr/bin/env bash
# The three Fortran bindings, and their names and constants against MPICH's.
# packages: gfortran libmpich-dev
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

sources=$tests/programs/fortran
mpich_headers=/usr/include/x86_64-linux-gnu/mpich
mpich_library=/usr/lib/x86_64-linux-gnu/libmpichfort.so

smpiff -O2 -w "$sources/fixed_form.f" "$sources/check.f90" -o fixed_form
run -np 3 ./fixed_form
expect_ok
# Flags that change the names of procedures and the sizes of reals.
smpiff -w -ff2c -fdefault-real-8 -fdefault-double-8 "$sources/fixed_form.f" "$sources/check.f90" -o fixed_form
run -np 3 ./fixed_form
expect_ok

for program in use_mpi:3 use_mpi_f08:2; do
    smpif90 -O2 -std=f2018 -Wall -Werror "$sources/${program%:*}.f90" "$sources/check.f90" -o program
    run -np "${program#*:}" ./program
    expect_ok
done

# A call that would lose data in silence ends the run.
for case in "MPI_Isend(a(::2), 5, MPI_INTEGER, 0, 0, MPI_COMM_SELF, r):reach outside their array section" \
    "MPI_Buffer_attach(a(::2), 16):must be contiguous"; do
    echo "use mpi_f08; integer a(8); type(MPI_Request) r; call MPI_Init(); call ${case%:*}; end" >bad.f90
    smpif90 bad.f90 -o bad
    attempt smpirun -np 1 ./bad
    expect_status 1
    expect_in err "${case##*:}"
done

# Lines that go to a file come in the order of their dates, and outlive an abort.
cat >aborts.f90 <<'END'
use mpi_f08
call MPI_Init()
call MPI_Comm_rank(MPI_COMM_WORLD, i)
call sleep(2 - i)
print '(i0)', i
if (i == 0) call MPI_Abort(MPI_COMM_WORLD, 5)
call MPI_Barrier(MPI_COMM_WORLD)
end
END
smpif90 aborts.f90 -o aborts
attempt smpirun -np 3 ./aborts
expect_status 5
expect_whole out $'2\n1\n0'

# Built with MPICH, with and without position-independent code.
for program in fixed_form.f:-no-pie:3 use_mpi.f90:-pie:3 use_mpi_f08.f90:-no-pie:2; do
    IFS=: read -r source flag ranks <<<"$program"
    gfortran -w -fallow-argument-mismatch "$flag" -I$mpich_headers "$sources/$source" \
        "$sources/check.f90" -lmpichfort -lmpich -o prebuilt
    run -np "$ranks" ./prebuilt
    expect_ok
done

# Every procedure of MPICH's.
procedures_of() {
    nm -D --defined-only "$1" |
        awk '$3 ~ /^(mpi|pmpir)_.*[^_]_$|^__mpi_f08_(callbacks|link_constants)|^__mpi_.*(eq|eq_f|eq_f08|sizeof_.*)$/ { print $3 }' | sort
}
procedures_of $mpich_library | grep -v _delete_error_ >theirs.txt # misnamed MPIX_ ones
(($(wc -l <theirs.txt) > 1500)) || fail "too few procedures are compared"
procedures_of "$build/lib/libmaquette.so" | comm -13 - theirs.txt >out
expect_whole out ""

# Every constant of its mpif.h, with the same value. Ours is valid in free form too.
{
    echo "implicit none; include 'mpif.h'"
    sed -n 's/^ *PARAMETER *(\(MPI_[A-Z0-9_]*\)=.*/print *, "\1", \1/p' $mpich_headers/mpif.h
    echo end
} | sed 's/; /\n/' >values.f90
smpif90 -std=f2008 values.f90 -o ours
gfortran -I$mpich_headers values.f90 -o theirs
(($(./theirs | wc -l) > 250)) || fail "too few values are compared"
diff <(./ours 2>/dev/null) <(./theirs) || fail "the values differ"

# Every count and handle would be read at the wrong size.
for flag in -fdefault-integer-8 -finteger-4-integer-8; do
    attempt smpif90 "$flag" aborts.f90 -o aborts
    expect_status 2
    expect_in err "8-byte default integers"
done
