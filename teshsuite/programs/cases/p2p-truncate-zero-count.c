// ranks: 2
// A message longer than its receive is MPI_ERR_TRUNCATE, even when the receive asks for nothing,
// and nothing is written past the receive. An empty message fits any receive.
#include "check.h"

static int receive_class(int *buffer, int count, int tag, MPI_Status *status)
{
    int error_class;
    MPI_Error_class(MPI_Recv(buffer, count, MPI_INT, 0, tag, MPI_COMM_WORLD, status), &error_class);
    return error_class;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();

    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    if (rank == 0) {
        const int values[] = {1, 2, 3}, counts[] = {1, 3, 0, 0};
        for (int tag = 0; tag < 4; tag++)
            MPI_Send(values, counts[tag], MPI_INT, 1, tag, MPI_COMM_WORLD);
    } else {
        int got[3] = {-1, -1, -1}, count = -1;
        MPI_Status status;
        CHECK(receive_class(got, 0, 0, &status) == MPI_ERR_TRUNCATE);
        CHECK(got[0] == -1);
        CHECK(receive_class(got, 2, 1, &status) == MPI_ERR_TRUNCATE);
        CHECK(got[2] == -1);

        CHECK(receive_class(got, 0, 2, &status) == MPI_SUCCESS);
        CHECK(receive_class(&got[2], 1, 3, &status) == MPI_SUCCESS);
        MPI_Get_count(&status, MPI_INT, &count);
        CHECK(count == 0 && got[2] == -1);
    }

    return finish();
}
