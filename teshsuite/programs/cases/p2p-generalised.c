// The callbacks of generalised requests run when the standard says, on their own rank's data.
// ranks: 3
#include "check.h"

static struct work {
    MPI_Request request;
    int queries, frees, cancels, polls, error;
} work;

static int query(void *state, MPI_Status *status)
{
    struct work *own = state;
    own->queries++;
    MPI_Status_set_elements(status, MPI_INT, world_rank());
    MPI_Status_set_cancelled(status, own->cancels);
    status->MPI_TAG = 9;
    return own->error;
}

static int release(void *state)
{
    ((struct work *)state)->frees++;
    return MPI_SUCCESS;
}

static int cancel(void *state, int is_complete)
{
    ((struct work *)state)->cancels += !is_complete;
    return MPI_SUCCESS;
}

static int advance(void *state, MPI_Status *status)
{
    (void)status;
    struct work *own = state;
    return ++own->polls == 300 ? MPI_Grequest_complete(own->request) : MPI_SUCCESS;
}

static MPI_Request begin(int error)
{
    work = (struct work){.error = error};
    MPI_Grequest_start(query, release, cancel, &work, &work.request);
    return work.request;
}

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Status statuses[2];
    int flag = 1, count = -1;
    MPI_Request requests[2] = {begin(MPI_SUCCESS)};
    MPI_Test(requests, &flag, statuses);
    MPI_Cancel(requests);
    CHECK(!flag && work.queries == 0 && work.cancels == 1);
    MPI_Grequest_complete(requests[0]);
    CHECK(MPI_Grequest_complete(requests[0]) == MPI_ERR_REQUEST);
    MPI_Request_get_status(requests[0], &flag, statuses);
    CHECK(flag && work.queries == 1 && work.frees == 0);
    MPI_Ibarrier(MPI_COMM_WORLD, &requests[1]);
    MPI_Waitall(2, requests, statuses);
    MPI_Get_count(statuses, MPI_INT, &count);
    MPI_Test_cancelled(statuses, &flag);
    CHECK(work.queries == 2 && work.frees == 1 && requests[0] == MPI_REQUEST_NULL);
    CHECK(flag && count == world_rank() && statuses[0].MPI_TAG == 9);

    requests[0] = begin(MPI_SUCCESS);
    MPI_Request_free(requests);
    CHECK(work.frees == 0 && MPI_Grequest_complete(work.request) == MPI_SUCCESS);
    CHECK(work.frees == 1 && work.queries == 0);

    requests[1] = begin(MPI_ERR_IO);
    MPI_Grequest_complete(work.request);
    CHECK(MPI_Waitall(2, requests, statuses) == MPI_ERR_IN_STATUS);
    CHECK(statuses[0].MPI_ERROR == MPI_SUCCESS && statuses[1].MPI_ERROR == MPI_ERR_IO);

    MPIX_Grequest_class driven;
    MPIX_Grequest_class_create(query, release, cancel, advance, NULL, &driven);
    work = (struct work){0};
    MPIX_Grequest_class_allocate(driven, &work, &work.request);
    requests[0] = work.request;
    MPI_Test(requests, &flag, statuses);
    CHECK(!flag && work.polls == 1);
    MPI_Wait(requests, statuses);
    CHECK(work.polls == 300 && work.frees == 1);
    return finish();
}
