#!/usr/bin/env bash
# Our header against MPICH's own, and programs that were built with MPICH.
# packages: libmpich-dev
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

mpich_cc() {
    cc -I/usr/include/x86_64-linux-gnu/mpich "$@" -lmpich
}

{
    printf '#include <mpi.h>\n#include <stddef.h>\n#include <stdio.h>\n'
    printf '#define SHOW(value) printf("value %%s %%ld\\n", #value, (long)(value));\nint main(void) {\n'
    sed -n '/DUP_FN/d; s/^#define \(MPI_[A-Z0-9_]*\) .*/SHOW(\1)/p' "$build/include/mpi.h"
    sed -n 's/^typedef [a-z]* \(MPI_[A-Za-z]*\);/SHOW(sizeof(\1))/p' "$build/include/mpi.h"
    printf 'SHOW(offsetof(MPI_Status, %s))\n' MPI_SOURCE MPI_TAG MPI_ERROR
    printf 'SHOW(sizeof(MPI_Status))\n'
    # Sizes and extents come from each library.
    printf 'MPI_Init(NULL, NULL);\nMPI_Aint lb, extent;\nint size;\n'
    sed -n '/NULL/d; s/^#define \(MPI_[A-Z0-9_]*\) ((MPI_Datatype).*/MPI_Type_size(\1, \&size); MPI_Type_get_extent(\1, \&lb, \&extent); SHOW(size) SHOW(extent)/p' "$build/include/mpi.h"
    printf 'return MPI_Finalize();\n}\n'
} >values.c
smpicc values.c -o ours
mpich_cc values.c -o theirs
./ours >ours.txt
./theirs | grep "^value " >theirs.txt # its transports may print too
(($(wc -l <ours.txt) > 300)) || fail "too few values are compared"
diff ours.txt theirs.txt || fail "the values differ"

# A compiler refuses two declarations of one function that differ.
attempt mpich_cc -Werror -fsyntax-only -include mpi.h "$build/include/mpi_functions.h"
expect_status 0

exports() {
    nm -D --defined-only "$1" | awk '$3 ~ /^P?MPI_/ { print $3 }' | sort
}
exports "$(cc -print-file-name=libmpich.so)" >wanted
(($(wc -l <wanted) > 1200)) || fail "too few of MPICH's functions were found"
exports "$build/lib/libmaquette.so" | comm -13 - wanted >out
expect_whole out ""

for name in p2p-modes comm-groups coll-operations; do
    mpich_cc -I"$tests/programs" "$tests/programs/cases/$name.c" -o "$name"
    run -np "$(ranks_of "$name.c")" "./$name"
    expect_ok
done

echo 'int unused;' | cc -shared -x c - -Wl,-soname,libmpi.so.40 -o libmpi.so.40
echo 'int main(void) { return 0; }' | cc -x c - -x none -Wl,--no-as-needed,-rpath,"$PWD" libmpi.so.40 -o foreign
attempt smpirun -np 2 ./foreign
expect_error 2 "built for another MPI library (libmpi.so.40)"
