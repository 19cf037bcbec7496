// What a rank assigns to a variable of the C library is its own.
// ranks: 3
#include "check.h"

#include <string.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    CHECK(opterr == 1);
    opterr = rank + 2;

    FILE *standard = stdout;
    char *text = NULL;
    size_t length = 0;
    stdout = open_memstream(&text, &length);
    meet();
    printf("%d", rank);
    meet();
    fclose(stdout);
    stdout = standard;
    CHECK(length == 1 && text[0] == '0' + rank && opterr == rank + 2);
    free(text);
    return finish();
}
