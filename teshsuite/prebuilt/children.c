/* Each rank starts children, which must be ordinary processes with its environment. */
#include "check.h"

#include <string.h>
#include <sys/wait.h>

/* The last line that a shell command prints. */
static const char *output_of(const char *command)
{
    static char line[256];
    FILE *child = popen(command, "r");
    CHECK(child != NULL);
    while (fgets(line, sizeof line, child))
        continue;
    CHECK(pclose(child) == 0);
    return line;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    if (argc > 1) {
        char version[MPI_MAX_LIBRARY_VERSION_STRING];
        int length = 0;
        MPI_Get_library_version(version, &length);
        printf("%.5s\n", version);
        return MPI_Finalize();
    }
    int rank = world_rank();
    setenv("RANK", (char[]){(char)('0' + rank), 0}, 1);
    meet();

    CHECK(WEXITSTATUS(system("exit $RANK")) == rank);
    CHECK(strcmp(output_of("echo $GREETING $LD_PRELOAD $LD_BIND_NOW"), "hello\n") == 0);
    if (rank == 1)
        CHECK(strcmp(output_of("./children child | grep -x MPICH"), "MPICH\n") == 0);
    return finish();
}
