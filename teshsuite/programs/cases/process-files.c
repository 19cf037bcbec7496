// ranks: 3
// Streams that a rank opens are its own: on its globals, on descriptor 1, or left open at its exit.
#include "check.h"
#include <string.h>
#include <unistd.h>

static char text[16];

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    FILE *memory = fmemopen(text, sizeof text, "w");
    fprintf(memory, "%d", rank);
    meet();
    fflush(NULL);
    fclose(memory);
    CHECK(text[0] == '0' + rank);

    if (rank == 1) {
        fputs("header", fopen("left-open.txt", "w"));
        fclose(fdopen(STDOUT_FILENO, "w"));
    }
    finish();
    if (rank == 2) {
        sleep(1);
        FILE *file = fopen("left-open.txt", "r");
        if (!file || !fgets(text, sizeof text, file) || strcmp(text, "header") != 0)
            return 1;
    }
    return 0;
}
