#!/usr/bin/env bash
# Many ranks: large globals within the limit on mappings, OpenMP, and memory.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/big_globals.c
# One page in use is copied at each swap. Many are moved, and 70 begin by being copied.
# Under a wrapper, the ranks have no images.
for pages in 1 70; do
    run -np 300 -wrapper env ./big_globals "$pages"
done
run_exactly -np 70000 ./big_globals 1000
expect_between mappings 1 65000

compile programs/openmp.c -fopenmp
OMP_NUM_THREADS=8 run -np 2000 ./openmp
expect_ok
expect_in err "up to 4 threads"

# One exchange of 8 bytes, then 17 levels of empty messages, of which the deepest path has 16.
compile workloads/traffic.c
run_exactly -np 100000 -platform million.xml ./traffic ring 1 8
expect_between time 34e-6 35e-6

# Many long messages at once are copied in another way. Every word is checked.
compile workloads/collective.c
run -np 32 ./collective allreduce 4000004
