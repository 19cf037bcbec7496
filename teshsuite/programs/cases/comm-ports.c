// ranks: 4
// Ranks 0 and 1 serve the two others at a published port; two ranks join over a socket.
#include "check.h"
#include <sys/socket.h>

static int sum_across(MPI_Comm comm)
{
    int rank = world_rank(), sum = -1;
    MPI_Allreduce(&rank, &sum, 1, MPI_INT, MPI_SUM, comm);
    MPI_Comm_disconnect(&comm);
    return sum;
}

static void serve(MPI_Comm servers, char *port)
{
    MPI_Comm clients[2];
    if (world_rank() == 1) {
        MPI_Open_port(MPI_INFO_NULL, port);
        MPI_Publish_name("ocean", MPI_INFO_NULL, port);
        CHECK(MPI_Publish_name("ocean", MPI_INFO_NULL, port) == MPI_ERR_SERVICE);
    }
    for (int i = 0; i < 2; i++)
        MPI_Comm_accept(port, MPI_INFO_NULL, 1, servers, &clients[i]);
    int first = sum_across(clients[0]);
    CHECK(first + sum_across(clients[1]) == 2 + 3);
    meet();
    if (world_rank() == 1) {
        MPI_Unpublish_name("ocean", MPI_INFO_NULL, port);
        CHECK(MPI_Lookup_name("ocean", MPI_INFO_NULL, port) == MPI_ERR_NAME);
        MPI_Close_port(port);
    }
}

static void visit(char *port)
{
    MPI_Comm servers;
    while (MPI_Lookup_name("ocean", MPI_INFO_NULL, port) != MPI_SUCCESS)
        continue;
    MPI_Comm_connect(port, MPI_INFO_NULL, 0, MPI_COMM_SELF, &servers);
    CHECK(sum_across(servers) == 0 + 1);
    if (world_rank() == 3)
        meet();
    MPI_Info info;
    MPI_Info_create(&info);
    MPI_Info_set(info, "timeout", "2");
    double start = MPI_Wtime();
    CHECK(MPI_Comm_connect(port, info, 0, MPI_COMM_SELF, &servers) == MPI_ERR_PORT);
    CHECK((MPI_Wtime() - start > 1.999) == (world_rank() == 2));
    if (world_rank() == 2)
        meet();
}

// Descriptors are common to all the ranks of a simulation.
static void join(void)
{
    int sockets[2];
    MPI_Comm pair;
    if (world_rank() == 0)
        CHECK(socketpair(AF_UNIX, SOCK_STREAM, 0, sockets) == 0);
    MPI_Bcast(sockets, 2, MPI_INT, 0, MPI_COMM_WORLD);
    if (world_rank() % 2 == 1) {
        MPI_Comm_join(sockets[world_rank() / 2], &pair);
        CHECK(sum_across(pair) == 4 - world_rank());
    }
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm half;
    char port[MPI_MAX_PORT_NAME] = "";
    MPI_Comm_split(MPI_COMM_WORLD, world_rank() / 2, 0, &half);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    if (world_rank() < 2)
        serve(half, port);
    else
        visit(port);
    join();
    return finish();
}
