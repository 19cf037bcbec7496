// Where the standard leaves room, and programs rely on what MPICH does.
// ranks: 2
#include "check.h"

static const MPI_Comm world = MPI_COMM_WORLD;

static void send_side(void)
{
    static char data[4000];
    MPI_Recv(NULL, 0, MPI_DATATYPE_NULL, 1, 0, world, MPI_STATUS_IGNORE);
    MPI_Send(data, 3, MPI_CHAR, 1, 0, world);
    meet();
    MPI_Send(data, sizeof data, MPI_CHAR, 1, 1, world);
    MPI_Ssend(NULL, 0, MPI_INT, 1, 2, world);
}

static void receive_side(void)
{
    int data[1000] = {0};
    CHECK(MPI_Send(data, 1, MPI_DATATYPE_NULL, 0, 0, world) == MPI_ERR_TYPE);
    CHECK(MPI_Send(NULL, 0, MPI_DATATYPE_NULL, 0, 0, world) == MPI_SUCCESS);

    MPI_Datatype spaced;
    MPI_Type_vector(2, 1, 2, MPI_INT, &spaced);
    MPI_Type_commit(&spaced);
    CHECK(MPI_Recv(data, 1, spaced, 0, 0, world, MPI_STATUS_IGNORE) == MPI_ERR_TYPE);

    // A short synchronous message does not arrive before an earlier one that left at once.
    MPI_Request request;
    MPI_Status status = {.MPI_ERROR = -1};
    int has_arrived = 0;
    MPI_Irecv(data, sizeof data, MPI_CHAR, 0, 1, world, &request);
    meet();
    MPI_Recv(NULL, 0, MPI_INT, 0, 2, world, MPI_STATUS_IGNORE);
    MPI_Request_get_status(request, &has_arrived, MPI_STATUS_IGNORE);
    MPI_Waitall(1, &request, &status);
    CHECK(status.MPI_ERROR == MPI_SUCCESS && has_arrived);
}

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN);
    if (world_rank() == 0)
        send_side();
    else
        receive_side();
    return finish();
}
