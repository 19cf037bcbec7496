#!/usr/bin/env bash
# A stale or garbage handle gives an error that names the call and the argument, in every function.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

compile programs/bad_handles.c
run -np 2 ./bad_handles <"$build/include/mpi_functions.h"
expect_ok
