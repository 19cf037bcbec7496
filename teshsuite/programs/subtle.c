// usage: subtle HOW   Errors that real libraries let pass. The comments name lines for the reports.
#include "check.h"
#include <string.h>
#include <unistd.h>

static int rank, data[4000], other[64];
static MPI_Request requests[2];

// Three ints, then some other type of four bytes.
static MPI_Datatype record_of(MPI_Datatype second)
{
    MPI_Datatype type;
    MPI_Type_create_struct(2, (int[]){3, 1}, (MPI_Aint[]){0, 12}, (MPI_Datatype[]){MPI_INT, second},
                           &type);
    MPI_Type_commit(&type);
    return type;
}

static void mix_types(const char *how)
{
    MPI_Datatype type = record_of(rank == 0 ? MPI_FLOAT : MPI_INT);
    if (rank == (strcmp(how, "late") == 0 ? 0 : 1))
        usleep(1000);
    if (rank == 0)
        MPI_Send(data, 2, type, 1, 0, MPI_COMM_WORLD); // typed_send
    if (rank == 1) {
        MPI_Irecv(data, 8, MPI_INT, 0, 0, MPI_COMM_WORLD, requests); // typed_receive
        MPI_Wait(requests, MPI_STATUS_IGNORE);
    }
    MPI_Type_free(&type);
}

static void mix_types_in_collective(const char *how)
{
    MPI_Datatype type = rank == 0 ? MPI_INT : MPI_FLOAT;
    usleep(1000 * (unsigned)rank);
    if (strcmp(how, "even") == 0)
        MPI_Allreduce(data, other, 2, type, MPI_SUM, MPI_COMM_WORLD); // typed_sum
    else
        MPI_Gatherv(data, 1, type, other, (int[]){1, 1}, (int[]){0, 1}, type, 0, MPI_COMM_WORLD);
}

static void change_buffer(const char *how)
{
    int is_persistent = strcmp(how, "persistent") == 0;
    MPI_Irecv(other, 4, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, &requests[1]);
    if (is_persistent) {
        MPI_Send_init(data, 4, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, requests);
        data[0]++;
        MPI_Start(requests); // start
    } else if (strcmp(how, "collective") == 0) {
        MPI_Send(data, 4, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD);
        MPI_Ibcast(data, 4, MPI_INT, 1, MPI_COMM_WORLD, requests); // ibcast
    } else {
        MPI_Isend(data, 4, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, requests); // isend
    }
    data[3] += rank;
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE); // wait
    if (is_persistent)
        MPI_Request_free(requests);
}

// The two receives take every other int, from `offset` apart.
static void interleave(int ints, int offset, int sent_from)
{
    MPI_Datatype alternate;
    MPI_Type_vector(ints, 1, 2, MPI_INT, &alternate);
    MPI_Type_commit(&alternate);
    MPI_Irecv(data, 1, alternate, 0, 0, MPI_COMM_SELF, &requests[0]);          // first_receive
    MPI_Irecv(data + offset, 1, alternate, 0, 0, MPI_COMM_SELF, &requests[1]); // second_receive
    for (int i = 0; i < 2; i++)
        MPI_Send(data + sent_from, ints, MPI_INT, 0, 0, MPI_COMM_SELF);
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
    MPI_Type_free(&alternate);
}

static void put_other_type(void)
{
    MPI_Win window;
    MPI_Win_create(other, sizeof other, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &window);
    MPI_Win_fence(0, window);
    MPI_Put(data, 2, MPI_INT, 1 - rank, 0, 1, MPI_DOUBLE, window);
    MPI_Win_fence(0, window);
    MPI_Win_free(&window);
}

static void leak(void)
{
    MPI_Comm comm;
    if (rank == 1)
        MPI_Comm_dup(MPI_COMM_SELF, &comm); // leaked_comm
    for (volatile int i = 0; i < 3; i++)
        record_of(MPI_FLOAT); // leaked_type
}

static void rely_on_buffering(void)
{
    MPI_Send(data, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD); // unsafe_send
    MPI_Recv(other, 1, MPI_INT, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void rely_on_leaving_early(const char *how)
{
    if (rank == 1)
        MPI_Recv(other, 1, MPI_INT, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    if (strcmp(how, "blocking") == 0) {
        MPI_Bcast(data, 1, MPI_INT, 0, MPI_COMM_WORLD); // unsafe_bcast
    } else {
        MPI_Ibcast(data, 1, MPI_INT, 0, MPI_COMM_WORLD, requests);
        MPI_Wait(requests, MPI_STATUS_IGNORE);
    }
    if (rank == 0)
        MPI_Send(data, 1, MPI_INT, 1, 0, MPI_COMM_WORLD);
}

// Each of these is right, and close to one of the errors.
static void be_right(void)
{
    MPI_Datatype type = record_of(MPI_FLOAT);
    MPI_Comm self = MPI_COMM_SELF;
    MPI_Sendrecv(data, 3, MPI_INT, 0, 0, other, 1, type, 0, 0, self, MPI_STATUS_IGNORE);
    MPI_Sendrecv(data, 2, MPI_2INT, 0, 0, other, 4, MPI_INT, 0, 0, self, MPI_STATUS_IGNORE);
    MPI_Sendrecv(data, 1, type, 0, 0, other, 16, MPI_PACKED, 0, 0, self, MPI_STATUS_IGNORE);
    MPI_Type_free(&type);
    MPI_Type_create_f90_real(6, 30, &type);
    interleave(4, 1, 8);
    interleave(1000, 1, 2000);
    MPI_Sendrecv(data, 1, MPI_INT, MPI_PROC_NULL, 0, data, 1, MPI_INT, MPI_PROC_NULL, 0, self,
                 MPI_STATUS_IGNORE);
    MPI_Sendrecv_replace(data, 2, MPI_INT, 0, 0, 0, 0, self, MPI_STATUS_IGNORE);
    MPI_Reduce_scatter_block(MPI_IN_PLACE, data, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    MPI_Allreduce(MPI_IN_PLACE, data, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);

    MPI_Irecv(data, 1, MPI_INT, MPI_PROC_NULL, 0, self, &requests[1]);
    MPI_Isend(data, 1, MPI_INT, 0, 0, self, requests);
    MPI_Recv(other, 1, MPI_INT, 0, 0, self, MPI_STATUS_IGNORE);
    for (int is_complete = 0; !is_complete;)
        MPI_Request_get_status(requests[0], &is_complete, MPI_STATUS_IGNORE);
    data[0]++;
    MPI_Waitall(2, requests, MPI_STATUSES_IGNORE);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    rank = world_rank();
    const char *how = argv[1];
    if (strcmp(how, "types") == 0)
        mix_types(argv[2]);
    if (strcmp(how, "collective-types") == 0)
        mix_types_in_collective(argv[2]);
    if (strcmp(how, "change") == 0)
        change_buffer(argv[2]);
    if (strcmp(how, "overlap") == 0)
        interleave(4, 6, 16);
    if (strcmp(how, "long-overlap") == 0)
        interleave(500, 998, 2000);
    if (strcmp(how, "send-overlap") == 0)
        interleave(4, 1, 7);
    if (strcmp(how, "own-overlap") == 0)
        MPI_Sendrecv(data, 2, MPI_INT, 0, 0, data + 1, 2, MPI_INT, 0, 0, MPI_COMM_SELF,
                     MPI_STATUS_IGNORE);
    if (strcmp(how, "put") == 0)
        put_other_type();
    if (strcmp(how, "leak") == 0)
        leak();
    if (strcmp(how, "buffering") == 0)
        rely_on_buffering();
    if (strcmp(how, "early") == 0)
        rely_on_leaving_early(argv[2]);
    if (strcmp(how, "right") == 0)
        be_right();
    return finish();
}
