// ranks: 4
// The wait and test families, with their arrays among the globals; cancelling; null peers.
#include "check.h"

enum { PEERS = 3, SLOTS = PEERS + 1, WAYS = 6 };
static MPI_Request requests[SLOTS];
static MPI_Status statuses[SLOTS];
static int values[SLOTS], indices[SLOTS];

// Returns how many more are complete, with their places in `indices`.
static int complete_by(int way)
{
    int count = 0;
    int flag = 1;
    if (way == 0)
        MPI_Waitany(SLOTS, requests, indices, statuses);
    else if (way == 1)
        MPI_Testany(SLOTS, requests, indices, &flag, statuses);
    else if (way == 2)
        MPI_Waitsome(SLOTS, requests, &count, indices, statuses);
    else if (way == 3)
        MPI_Testsome(SLOTS, requests, &count, indices, statuses);
    else if (way == 4)
        MPI_Waitall(SLOTS, requests, statuses);
    else
        MPI_Testall(SLOTS, requests, &flag, statuses);
    if (way < 4)
        return way < 2 ? flag : count;
    for (int i = 0; flag && i < PEERS; i++) {
        indices[i] = i + 1;
        statuses[i] = statuses[i + 1];
    }
    return flag ? PEERS : 0;
}

static void collect(int way)
{
    requests[0] = MPI_REQUEST_NULL;
    for (int peer = 1; peer <= PEERS; peer++)
        MPI_Irecv(&values[peer], 1, MPI_INT, peer, way, MPI_COMM_WORLD, &requests[peer]);
    for (int done = 0; done < PEERS;) {
        int count = complete_by(way);
        for (int i = 0; i < count; i++) {
            int peer = indices[i];
            CHECK(statuses[i].MPI_SOURCE == peer && values[peer] == 10 * way + peer);
            CHECK(requests[peer] == MPI_REQUEST_NULL);
        }
        done += count;
    }
    int index = 0;
    int flag = 0;
    MPI_Testany(SLOTS, requests, &index, &flag, statuses);
    CHECK(flag && index == MPI_UNDEFINED && statuses[0].MPI_SOURCE == MPI_ANY_SOURCE);
    MPI_Waitsome(SLOTS, requests, &index, indices, MPI_STATUSES_IGNORE);
    CHECK(index == MPI_UNDEFINED);
}

static void check_lone_requests(int rank)
{
    int flag = 0;
    MPI_Irecv(values, 1, MPI_INT, MPI_ANY_SOURCE, 99, MPI_COMM_WORLD, requests);
    MPI_Request_get_status(requests[0], &flag, statuses);
    CHECK(!flag);
    MPI_Cancel(requests);
    MPI_Wait(requests, statuses);
    MPI_Test_cancelled(statuses, &flag);
    CHECK(flag);

    int count = -1;
    MPI_Sendrecv(values, 1, MPI_INT, MPI_PROC_NULL, 0, values, 1, MPI_INT, MPI_PROC_NULL, 0,
                 MPI_COMM_WORLD, statuses);
    MPI_Get_count(statuses, MPI_INT, &count);
    CHECK(statuses[0].MPI_SOURCE == MPI_PROC_NULL && statuses[0].MPI_TAG == MPI_ANY_TAG &&
          count == 0);

    MPI_Sendrecv(&rank, 1, MPI_INT, 0, 5, values, 1, MPI_INT, 0, 5, MPI_COMM_SELF, statuses);
    CHECK(values[0] == rank && statuses[0].MPI_TAG == 5);

    values[1] = 70 + rank;
    MPI_Issend(&values[1], 1, MPI_INT, rank ^ 1, 7, MPI_COMM_WORLD, requests);
    MPI_Request_free(requests);
    MPI_Recv(values, 1, MPI_INT, rank ^ 1, 7, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    CHECK(values[0] == 70 + (rank ^ 1));
}

// MPI 4.0, section 3.7.3: an empty status has no error, and a full one keeps the field as it was.
static void check_error_fields(void)
{
    enum { UNTOUCHED = -7, CALLS = 5 };
    MPI_Request idle[2] = {MPI_REQUEST_NULL};
    int flag = 0;
    int index = 0;
    MPI_Send_init(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &idle[1]);
    for (MPI_Request *request = idle; request < idle + 2; request++) {
        MPI_Status got[CALLS];
        for (int call = 0; call < CALLS; call++)
            got[call].MPI_ERROR = UNTOUCHED;
        MPI_Wait(request, &got[0]);
        MPI_Test(request, &flag, &got[1]);
        MPI_Waitany(1, request, &index, &got[2]);
        MPI_Testany(1, request, &index, &flag, &got[3]);
        MPI_Request_get_status(*request, &flag, &got[4]);
        for (int call = 0; call < CALLS; call++)
            CHECK(got[call].MPI_ERROR == MPI_SUCCESS && got[call].MPI_SOURCE == MPI_ANY_SOURCE);
    }
    MPI_Status status = {.MPI_ERROR = UNTOUCHED};
    MPI_Start(&idle[1]);
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &status);
    MPI_Wait(&idle[1], &status);
    CHECK(status.MPI_ERROR == UNTOUCHED);
    MPI_Request_free(&idle[1]);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();
    for (int way = 0; way < WAYS; way++) {
        int value = 10 * way + rank;
        if (rank == 0)
            collect(way);
        else
            MPI_Ssend(&value, 1, MPI_INT, 0, way, MPI_COMM_WORLD);
    }
    check_lone_requests(rank);
    check_error_fields();
    return finish();
}
