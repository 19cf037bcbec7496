// Partitions arrive one by one, whatever the two sides' counts, and pair in the order of creation.
// ranks: 2
#include "check.h"

enum { INTS = 24 };

static int data[2 * INTS];

static void send_round(MPI_Request request, int round)
{
    for (int i = 0; i < INTS; i++)
        data[i] = -1;
    CHECK(MPI_Pready(0, request) == MPI_ERR_REQUEST);
    MPI_Start(&request);
    for (int i = 12; i < INTS; i++)
        data[i] = 100 * round + i;
    MPI_Pready_list(2, (int[]){3, 2}, request);
    CHECK(MPI_Pready(2, request) == MPI_ERR_ARG && MPI_Pready(4, request) == MPI_ERR_ARG);
    meet();
    meet();
    for (int i = 0; i < 12; i++)
        data[i] = 100 * round + i;
    MPI_Pready_range(0, 1, request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
}

// Its three partitions of 8 are strided, and the sender's four of 6 are not.
static void receive_round(MPI_Request request, MPI_Datatype spaced, int round)
{
    int arrived = 0, count = 0;
    meet();
    MPI_Start(&request);
    while (!arrived)
        MPI_Parrived(request, 2, &arrived);
    CHECK(data[32] == 100 * round + 16 && data[46] == 100 * round + 23);
    MPI_Parrived(request, 1, &arrived);
    CHECK(!arrived && MPI_Pready(0, request) == MPI_ERR_REQUEST);
    meet();
    MPI_Status status;
    MPI_Wait(&request, &status);
    MPI_Get_count(&status, spaced, &count);
    CHECK(count == INTS && status.MPI_SOURCE == 0 && status.MPI_TAG == 5);
    for (long i = 0; i < INTS; i++)
        CHECK(data[2 * i] == 100L * round + i && data[2 * i + 1] == 0);
}

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm world = MPI_COMM_WORLD;
    MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN);
    MPI_Datatype spaced;
    MPI_Type_create_resized(MPI_INT, 0, 2 * sizeof(int), &spaced);
    MPI_Type_commit(&spaced);
    MPI_Request first, second, nowhere;
    int plain = 7, pair[2] = {1, 2};
    if (world_rank() == 0) {
        MPI_Psend_init(data, 4, 6, MPI_INT, 1, 5, world, MPI_INFO_NULL, &first);
        MPI_Psend_init(pair, 1, 2, MPI_INT, 1, 5, world, MPI_INFO_NULL, &second);
        MPI_Psend_init(pair, 1, 2, MPI_INT, MPI_PROC_NULL, 5, world, MPI_INFO_NULL, &nowhere);
        MPI_Startall(2, (MPI_Request[]){second, nowhere});
        MPI_Pready(0, second);
        MPI_Pready(0, nowhere);
        for (int round = 0; round < 3; round++)
            send_round(first, round);
        MPI_Send(&plain, 1, MPI_INT, 1, 5, world);
        CHECK(MPI_Wait(&second, MPI_STATUS_IGNORE) == MPI_SUCCESS);
    } else {
        MPI_Request ordinary;
        MPI_Irecv(pair, 1, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, world, &ordinary);
        MPI_Precv_init(data, 3, 8, spaced, 0, 5, world, MPI_INFO_NULL, &first);
        MPI_Precv_init(&plain, 1, 1, MPI_INT, 0, 5, world, MPI_INFO_NULL, &second);
        CHECK(MPI_Precv_init(data, 1, 1, MPI_INT, MPI_ANY_SOURCE, 5, world, MPI_INFO_NULL,
                             &nowhere) == MPI_ERR_RANK);
        MPI_Precv_init(data, 1, 1, MPI_INT, MPI_PROC_NULL, 5, world, MPI_INFO_NULL, &nowhere);
        for (int round = 0; round < 3; round++)
            receive_round(first, spaced, round);
        MPI_Wait(&ordinary, MPI_STATUS_IGNORE);
        MPI_Startall(2, (MPI_Request[]){second, nowhere});
        CHECK(MPI_Wait(&second, MPI_STATUS_IGNORE) == MPI_ERR_TRUNCATE);
        CHECK(pair[0] == 7 && plain == 1);
    }
    MPI_Wait(&nowhere, MPI_STATUS_IGNORE);
    MPI_Request_free(&first);
    MPI_Request_free(&second);
    MPI_Request_free(&nowhere);
    return finish();
}
