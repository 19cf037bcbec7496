// usage: streams lines|input|redirect
#include "check.h"
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

// Each rank writes its lines in pieces, through every kind of call, with the others in between.
static void write_lines(int rank)
{
    printf("rank %d", rank);
    fprintf(stderr, "warning %d", rank);
    meet();
    fputs(" flushes", stdout);
    fflush(stdout);
    meet();
    CHECK(write(STDOUT_FILENO, " writes", 7) == 7);
    fflush(NULL);
    meet();
    setvbuf(stdout, NULL, _IONBF, 0);
    printf(" and ends\nlast words %d", rank);
    fputs(" ends\n", stderr);
}

static void read_input(int rank)
{
    for (int line = 0; line < 2; line++) {
        char text[32] = "nothing\n";
        CHECK((fgets(text, sizeof text, stdin) != NULL) == (rank == 0));
        printf("%d reads %s", rank, text);
        meet();
    }
    char byte = 0;
    CHECK(rank == 0 || read(STDIN_FILENO, &byte, 1) == 0);
}

static void redirect(int rank)
{
    char word[16];
    if (rank == 1)
        CHECK(freopen("one.txt", "w", stdout) && freopen("input.txt", "r", stdin));
    if (rank == 2)
        CHECK(dup2(open("two.txt", O_WRONLY | O_CREAT, 0600), STDOUT_FILENO) >= 0);
    if (rank == 3)
        CHECK(fclose(stdout) == 0);
    for (int turn = 0; turn < 2; turn++) {
        meet();
        if (rank == 1)
            CHECK(scanf("%15s", word) == 1);
        if (rank != 3)
            printf("%d %s.", rank, rank == 1 ? word : "speaks");
    }
    meet();
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    CHECK(argc == 2);
    (strcmp(argv[1], "lines") == 0   ? write_lines
     : strcmp(argv[1], "input") == 0 ? read_input
                                     : redirect)(world_rank());
    return MPI_Finalize();
}
