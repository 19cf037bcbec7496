#!/usr/bin/env bash
# Work in OpenMP regions is spread over the threads that the user asks for, as far as there are cores.
# packages: clang libomp-dev
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

cat >eight_cores.xml <<'END'
<platform version="4.1">
  <cluster id="c" prefix="n" suffix="" radical="0" core="8" speed="1Gf" bw="1GBps" lat="1us"/>
</platform>
END

# takes SECONDS THREADS ARGUMENTS...
takes() {
    OMP_NUM_THREADS=$2 run_exactly "${@:3}"
    expect_us "$1 * 1e6"
}

for compiler in clang gcc; do
    SMPI_CC=$compiler compile programs/hybrid.c -fopenmp
    takes 1 "" -np 2 ./hybrid plain
    expect_in err "OMP_NUM_THREADS"
    takes 0.25 4 -np 2 ./hybrid plain
    expect_in err "ideal scaling"
    takes 0.25 " 4,2" -np 2 ./hybrid dynamic
    takes 0.5 4 -np 2 ./hybrid two
    takes 0.2 4 -np 2 ./hybrid five
    takes 0.5 4 -np 3 ./hybrid nested
    takes 1.25 4 -np 3 ./hybrid half
done

takes 0.125 16 -np 1 -platform eight_cores.xml -report run.json ./hybrid plain
expect_in run.json "OMP_NUM_THREADS=16 smpirun"
expect_in err "too few cores"
takes 0.5 4 -np 4 -platform eight_cores.xml ./hybrid plain # two cores each
takes 2 4 -np 16 -platform eight_cores.xml ./hybrid plain  # half a core each
takes 0.5 4 -np 2 -set builtin.core=4 ./hybrid plain
OMP_THREAD_LIMIT=2 takes 0.5 4 -np 1 ./hybrid plain
takes 1 many -np 1 ./hybrid plain
expect_in err "OMP_NUM_THREADS is ignored"

OMP_NUM_THREADS=8 run -np 1 ./hybrid measured
expect_between speedup 4 16

# A library that is opened privately brings its runtime along.
echo 'int sum(void) { int s = 0;
_Pragma("omp parallel for schedule(dynamic) reduction(+:s)") for (int i = 0; i < 10; i++) s += i;
_Pragma("omp parallel for schedule(guided)") for (int i = 0; i < 10; i++) s++;
return s; }' | cc -fopenmp -fPIC -shared -x c - -o plugin.so
echo '#include "check.h"
#include <dlfcn.h>
int main(void) { MPI_Init(NULL, NULL); int (*sum)(void) = dlsym(dlopen("./plugin.so", RTLD_NOW), "sum");
CHECK(sum() == 55); return finish(); }' | smpicc -I"$tests/programs" -x c - -x none -o host
OMP_NUM_THREADS=2 run -np 2 ./host
expect_ok
expect_in err "ideal scaling"

# Four cores of eight are busy for 0.25 s, at 120 + 0.5 × 80 W.
sed 's|lat="1us"/>|lat="1us"><prop id="wattage_per_state" value="100:120:200"/></cluster>|' eight_cores.xml >watts.xml
takes 0.25 4 -np 1 -platform watts.xml ./hybrid plain
expect_in err "Energy of the hosts: 40 J."
