// ranks: 3
// strtok and getopt remember their place per process, so a rank can communicate in the middle of a
// scan.
#include "check.h"
#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();

    char number[16], line[32];
    snprintf(number, sizeof number, "%d", 40 + rank);
    char *words[] = {"program", "-ab", "-n", number, "rest", NULL};
    for (const char *wanted = "abn"; *wanted; wanted++) {
        CHECK(getopt(5, words, "abn:") == *wanted);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    CHECK(optarg == number);
    CHECK(getopt(5, words, "abn:") == -1);
    CHECK(optind == 4);

    snprintf(line, sizeof line, "%d,%d,%d", rank, 10 + rank, 20 + rank);
    for (int i = 0; i < 3; i++) {
        const char *token = strtok(i == 0 ? line : NULL, ",");
        CHECK(token != NULL && atoi(token) == 10 * i + rank);
        MPI_Barrier(MPI_COMM_WORLD);
    }
    CHECK(strtok(NULL, ",") == NULL);

    return finish();
}
