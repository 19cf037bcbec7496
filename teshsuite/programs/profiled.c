// Counts its own barriers through the profiling interface, and prints its host and arguments.
#include "check.h"
#include <string.h>
#include <unistd.h>

static int barriers;

int MPI_Barrier(MPI_Comm comm)
{
    barriers++;
    return PMPI_Barrier(comm);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    meet();
    CHECK(barriers == 1);
    char host[MPI_MAX_PROCESSOR_NAME];
    char system_host[MPI_MAX_PROCESSOR_NAME];
    int length = 0;
    MPI_Get_processor_name(host, &length);
    CHECK(gethostname(system_host, sizeof system_host) == 0 && strcmp(host, system_host) == 0);
    printf("%d of %d on %s:", world_rank(), world_size(), host);
    for (int i = 1; i < argc; i++)
        printf(" [%s]", argv[i]);
    puts(system("env | grep -qi '^MAQUETTE\\|^LD_.*libmaquette'") == 0 ? " and its children see us"
                                                                       : "");
    return MPI_Finalize();
}
