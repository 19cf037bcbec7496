// ranks: 3
// Run with no arguments, or with exactly: plain "two words" --help. Each rank gets its own
// unchanged copy, led by the program's path and ended by a null pointer, both before and after
// MPI_Init.
#include "check.h"
#include <string.h>
#include <unistd.h>

static int arguments_are_right(int argc, char **argv)
{
    if (argc == 4)
        return !strcmp(argv[1], "plain") && !strcmp(argv[2], "two words") &&
               !strcmp(argv[3], "--help") && !argv[4];
    return argc == 1 && !argv[1];
}

int main(int argc, char **argv)
{
    int rank, count_before = argc, right_before = arguments_are_right(argc, argv);
    char *path_before = strdup(argv[0]);
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);

    CHECK(right_before);
    CHECK(argc == count_before && arguments_are_right(argc, argv));
    CHECK(strcmp(argv[0], path_before) == 0);
    CHECK(access(argv[0], R_OK) == 0);
    free(path_before);

    MPI_Barrier(MPI_COMM_WORLD);
    argv[0][0] = (char)('A' + rank);
    MPI_Barrier(MPI_COMM_WORLD);
    CHECK(argv[0][0] == 'A' + rank);

    return finish();
}
