// The room of buffered sends, cancelled sends of every length and mode, and MPI_Isendrecv.
// ranks: 2
#include "check.h"

#include <string.h>
#include <unistd.h>

enum { LONG = 100000, ROOM = 2 * (LONG + MPI_BSEND_OVERHEAD) };

static char data[LONG], room[ROOM];
static const MPI_Comm world = MPI_COMM_WORLD;

static void check_room(void)
{
    if (world_rank() == 1) {
        meet();
        for (int i = 1; i <= 3; i++) {
            MPI_Recv(data, LONG, MPI_CHAR, 0, 0, world, MPI_STATUS_IGNORE);
            CHECK(data[0] == i && data[LONG - 1] == i);
            if (i == 1)
                meet();
            sleep(10);
        }
        return;
    }
    CHECK(MPI_Bsend(data, 1, MPI_CHAR, 1, 0, world) == MPI_ERR_BUFFER);
    MPI_Buffer_attach(room, ROOM);
    for (int i = 1; i <= 3; i++) {
        memset(data, i, LONG);
        CHECK(MPI_Bsend(data, LONG, MPI_CHAR, 1, 0, world) == (i < 3 ? 0 : MPI_ERR_BUFFER));
    }
    meet();
    meet();
    double start = MPI_Wtime();
    CHECK(MPI_Bsend(data, LONG, MPI_CHAR, 1, 0, world) == MPI_SUCCESS);
    CHECK(MPI_Wtime() - start < 9);
    void *address = NULL;
    int size = 0;
    MPI_Buffer_detach(&address, &size);
    CHECK(address == room && size == ROOM && MPI_Wtime() - start > 19);
}

static int is_cancelled(MPI_Request request)
{
    MPI_Status status;
    int flag = 0;
    MPI_Cancel(&request);
    MPI_Wait(&request, &status);
    MPI_Test_cancelled(&status, &flag);
    return flag;
}

// Of three sends with one envelope, the second is cancelled in time and the first too late.
static void check_cancel(__typeof__(MPI_Isend) *send, int length)
{
    char *copies = calloc(3, LONG);
    MPI_Request requests[3] = {0};
    for (int i = 0; i < 3 && world_rank() == 0; i++) {
        char *copy = copies + (long)i * LONG;
        *copy = (char)i;
        send(copy, length, MPI_CHAR, 1, 0, world, &requests[i]);
        if (i == 1)
            CHECK(is_cancelled(requests[1]));
    }
    meet();
    for (int i = 0; i < 3 && world_rank() == 1; i += 2) {
        MPI_Recv(data, LONG, MPI_CHAR, 0, 0, world, MPI_STATUS_IGNORE);
        CHECK(data[0] == i);
    }
    meet();
    CHECK(world_rank() == 1 || (!is_cancelled(requests[0]) && !is_cancelled(requests[2])));
    free(copies);
}

static void check_exchange(void)
{
    int peer = 1 - world_rank(), later = 0;
    MPI_Request request;
    MPI_Status status;
    memset(data, 'a' + world_rank(), LONG);
    MPI_Isendrecv_replace(data, LONG, MPI_CHAR, peer, 3, MPI_ANY_SOURCE, 3, world, &request);
    MPI_Sendrecv(&peer, 1, MPI_INT, peer, 3, &later, 1, MPI_INT, peer, 3, world, &status);
    MPI_Wait(&request, &status);
    CHECK(later == world_rank() && data[LONG - 1] == 'a' + peer && status.MPI_SOURCE == peer);

    MPI_Isendrecv(&peer, 1, MPI_INT, peer, 4, data, 2, MPI_CHAR, peer, 4, world, &request);
    CHECK(MPI_Wait(&request, &status) == MPI_ERR_TRUNCATE);
    MPI_Isendrecv(data, LONG, MPI_CHAR, peer, 5, &later, 1, MPI_INT, peer, 6, world, &request);
    CHECK(is_cancelled(request));
}

int main(void)
{
    MPI_Init(NULL, NULL);
    MPI_Comm_set_errhandler(world, MPI_ERRORS_RETURN);
    check_room();
    MPI_Buffer_attach(room, ROOM);
    for (int length = 1; length <= LONG; length += LONG - 1) {
        check_cancel(MPI_Isend, length);
        check_cancel(MPI_Issend, length);
        check_cancel(MPI_Ibsend, length);
    }
    check_exchange();
    return finish();
}
