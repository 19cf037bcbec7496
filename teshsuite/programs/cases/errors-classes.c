// ranks: 2
// A bad argument gives its error class, through the handler of the right communicator.
#include "check.h"

static int handled, handled_class;
static MPI_Comm handled_comm;

static int class_of(int code)
{
    int error_class = -1;
    MPI_Error_class(code, &error_class);
    return error_class;
}

// NOLINTNEXTLINE(readability-non-const-parameter): MPI fixes the signature
static void note_error(MPI_Comm *comm, int *code, ...)
{
    handled++;
    handled_comm = *comm;
    handled_class = class_of(*code);
}

static void check_classes(void)
{
    MPI_Comm world = MPI_COMM_WORLD;
    int value = 0;
    double real = 0;
    CHECK(class_of(MPI_Send(&value, -1, MPI_INT, 0, 0, world)) == MPI_ERR_COUNT);
    CHECK(class_of(MPI_Send(&value, 1, MPI_DATATYPE_NULL, 0, 0, world)) == MPI_ERR_TYPE);
    CHECK(class_of(MPI_Send(&value, 1, MPI_INT, 2, 0, world)) == MPI_ERR_RANK);
    CHECK(class_of(MPI_Send(&value, 1, MPI_INT, MPI_ANY_SOURCE, 0, world)) == MPI_ERR_RANK);
    CHECK(class_of(MPI_Send(&value, 1, MPI_INT, 0, MPI_ANY_TAG, world)) == MPI_ERR_TAG);
    CHECK(class_of(MPI_Send(NULL, 1, MPI_INT, 0, 0, world)) == MPI_ERR_BUFFER);
    CHECK(class_of(MPI_Send(&value, 1, MPI_INT, 0, 0, MPI_COMM_NULL)) == MPI_ERR_COMM);
    CHECK(class_of(MPI_Bsend(&value, 1, MPI_INT, 0, 0, world)) == MPI_ERR_BUFFER);
    CHECK(class_of(MPI_Bcast(&value, 1, MPI_INT, 2, world)) == MPI_ERR_ROOT);
    CHECK(class_of(MPI_Allreduce(MPI_IN_PLACE, &real, 1, MPI_DOUBLE, MPI_BAND, world)) ==
          MPI_ERR_OP);
    CHECK(class_of(MPI_Comm_rank(world, NULL)) == MPI_ERR_ARG);
    CHECK(class_of(MPI_Comm_free(&world)) == MPI_ERR_COMM);

    MPI_Datatype uncommitted;
    MPI_Type_contiguous(1, MPI_INT, &uncommitted);
    CHECK(class_of(MPI_Send(&value, 1, uncommitted, 0, 0, world)) == MPI_ERR_TYPE);
    MPI_Group group;
    MPI_Comm_group(world, &group);
    CHECK(class_of(MPI_Group_incl(group, 2, (int[]){1, 1}, &group)) == MPI_ERR_RANK);
}

static void check_error_in_status(void)
{
    int out[2] = {0};
    int in[3];
    MPI_Request requests[2];
    MPI_Status statuses[2];
    int peer = 1 - world_rank();
    MPI_Irecv(in, 2, MPI_INT, peer, 0, MPI_COMM_WORLD, &requests[0]);
    MPI_Irecv(in + 2, 1, MPI_INT, peer, 1, MPI_COMM_WORLD, &requests[1]);
    MPI_Send(out, 2, MPI_INT, peer, 0, MPI_COMM_WORLD);
    MPI_Send(out, 2, MPI_INT, peer, 1, MPI_COMM_WORLD);
    CHECK(class_of(MPI_Waitall(2, requests, statuses)) == MPI_ERR_IN_STATUS);
    CHECK(statuses[0].MPI_ERROR == MPI_SUCCESS &&
          class_of(statuses[1].MPI_ERROR) == MPI_ERR_TRUNCATE);
}

static void check_inherited_handler(void)
{
    MPI_Errhandler handler;
    MPI_Comm parent;
    MPI_Comm child;
    MPI_Comm_create_errhandler(note_error, &handler);
    MPI_Comm_dup(MPI_COMM_WORLD, &parent);
    MPI_Comm_set_errhandler(parent, handler);
    MPI_Errhandler_free(&handler);
    MPI_Comm_split(parent, 0, 0, &child);
    MPI_Comm_free(&parent);
    CHECK(class_of(MPI_Send(NULL, 0, MPI_INT, 9, 0, child)) == MPI_ERR_RANK);
    CHECK(handled == 1 && handled_comm == child && handled_class == MPI_ERR_RANK);
    CHECK(MPI_Comm_call_errhandler(child, MPI_ERR_OTHER) == MPI_SUCCESS);
    CHECK(handled == 2 && handled_class == MPI_ERR_OTHER);
    MPI_Comm_free(&child);
}

// Receives one of `sent` values on a communicator that has been freed, like its handler. Returns
// what the handler's handle was.
static MPI_Errhandler receive_after_freeing(int sent)
{
    MPI_Errhandler handler;
    MPI_Comm comm;
    MPI_Request request;
    int values[3] = {0};
    MPI_Comm_create_errhandler(note_error, &handler);
    MPI_Comm_dup(MPI_COMM_SELF, &comm);
    MPI_Comm_set_errhandler(comm, handler);
    MPI_Errhandler_free(&(MPI_Errhandler){handler});
    MPI_Irecv(values, 1, MPI_INT, 0, 0, comm, &request);
    MPI_Send(values + 1, sent, MPI_INT, 0, 0, comm);
    MPI_Comm_free(&comm);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    return handler;
}

// A handler serves a freed communicator's requests, and ends with the last of them.
static void check_life_of_handler(void)
{
    handled = 0;
    MPI_Errhandler ended = receive_after_freeing(1);
    CHECK(class_of(MPI_Comm_set_errhandler(MPI_COMM_WORLD, ended)) == MPI_ERR_ARG && handled == 0);
    receive_after_freeing(2);
    CHECK(handled == 1 && handled_class == MPI_ERR_TRUNCATE);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    check_classes();
    check_error_in_status();
    check_inherited_handler();
    check_life_of_handler();
    return finish();
}
