#!/usr/bin/env bash
# Every function of the header, with each of its arguments wrong in turn.
# shellcheck source=teshsuite/harness.sh
source "$(dirname "$0")/../harness.sh"

# The declarations alone are read, so nothing here follows from the checks that it tests. MPI_T has
# error codes of its own, and the others that are left out cannot fail.
awk -F '[(,)] *' '
    /^int MPIX?_/ && !/MPI_T_|\(void\)|MPI_(Abort|Init|Pcontrol)[(_]/ {
        name = substr($1, 5)
        arguments = parameters = ""
        for (i = 2; i < NF; i++) {
            match($i, /[a-z_0-9]+(\[3?\])*$/)
            type = substr($i, 1, RSTART - 1)
            parameter = substr($i, RSTART)
            sub(/^const /, "", type)
            sub(/ $/, "", type)
            if (sub(/\[.*/, "", parameter))
                type = type "[]"
            cast = type ~ /[]*]$|^MPI_File$/ ? "(void *)" : ""
            arguments = arguments (i > 2 ? ", " : "") cast "values[" i - 2 "]"
            parameters = parameters "{\"" type "\", \"" parameter "\"}, "
        }
        print "static int call_" name "(const intptr_t *values) { return " name "(" arguments "); }"
        rows = rows "{\"" name "\", call_" name ", {" parameters "}},\n"
    }
    END { print "const struct function functions[] = {\n" rows "{0}};" }
' "$build/include/mpi_functions.h" >functions.c

compile programs/bad_arguments.c -O0 -include "$tests/programs/bad_arguments.h" functions.c
run -np 2 ./bad_arguments
expect_between functions 550 700
expect_between refusals 11000 20000
