// usage: big_globals PAGES   Of 4 MB of globals, each rank uses one page among the first PAGES, and
// exchanges messages through it. Prints the number of the process's mappings at their peak.
#include "check.h"

enum { PAGE_INTS = 1024, INTS = 1024 * PAGE_INTS };
static int grid[INTS];
static int table[20 * PAGE_INTS] = {[5] = 55, [19 * PAGE_INTS] = 77};

static int count_mappings(void)
{
    FILE *maps = fopen("/proc/self/maps", "r");
    CHECK(maps);
    int lines = 0;
    for (int c = 0; (c = fgetc(maps)) != EOF;)
        lines += c == '\n';
    fclose(maps);
    return lines;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    CHECK(argc == 2);
    int rank = world_rank();
    int size = world_size();
    int pages = (int)strtol(argv[1], NULL, 10);
    int left = (rank + size - 1) % size;
    int *own = &grid[(size_t)(rank % pages) * PAGE_INTS];
    CHECK(own[0] == 0 && own[1] == 0 && table[5] == 55);
    own[0] = rank + 1;
    if (rank % 1000 == 1)
        table[5] = rank;

    // The last int is written only by the message, while its rank is swapped out.
    MPI_Sendrecv(own, 1, MPI_INT, (rank + 1) % size, 0, &grid[INTS - 1], 1, MPI_INT, left, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    CHECK(own[0] == rank + 1 && grid[INTS - 1] == left + 1);
    CHECK(pages == 1 || grid[(size_t)((rank + 1) % pages) * PAGE_INTS] == 0);
    CHECK(table[5] == (rank % 1000 == 1 ? rank : 55) && table[(size_t)19 * PAGE_INTS] == 77);
    if (rank == size - 1)
        printf("mappings %d\n", count_mappings());
    return MPI_Finalize();
}
