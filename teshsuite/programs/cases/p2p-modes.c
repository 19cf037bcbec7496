// ranks: 2
// Every way to send reaches every way to receive, short or long, whichever side comes first.
#include "check.h"
#include <unistd.h>

enum { LONG = 40000, SENDS = 12, RECEIVES = 6 };
static int data[LONG];

typedef int blocking_send(const void *, int, MPI_Datatype, int, int, MPI_Comm);
typedef int request_send(const void *, int, MPI_Datatype, int, int, MPI_Comm, MPI_Request *);

static void send_by(int way, int count)
{
    static blocking_send *const blocking[] = {MPI_Send, MPI_Ssend, MPI_Bsend, MPI_Rsend};
    static request_send *const requesting[] = {MPI_Isend,      MPI_Issend,    MPI_Ibsend,
                                               MPI_Irsend,     MPI_Send_init, MPI_Ssend_init,
                                               MPI_Bsend_init, MPI_Rsend_init};
    MPI_Request request;
    if (way < 4) {
        blocking[way](data, count, MPI_INT, 1, way, MPI_COMM_WORLD);
        return;
    }
    requesting[way - 4](data, count, MPI_INT, 1, way, MPI_COMM_WORLD, &request);
    if (way >= 8)
        MPI_Start(&request);
    MPI_Wait(&request, MPI_STATUS_IGNORE);
    CHECK((request == MPI_REQUEST_NULL) == (way < 8));
    if (way >= 8)
        MPI_Request_free(&request);
}

static void receive_by(int way, MPI_Status *status)
{
    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Message message;
    int flag = 0;
    if (way == 0) {
        MPI_Recv(data, LONG, MPI_INT, MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, status);
    } else if (way == 1) {
        MPI_Irecv(data, LONG, MPI_INT, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
        while (!flag)
            MPI_Test(&request, &flag, status);
    } else if (way == 2) {
        MPI_Recv_init(data, LONG, MPI_INT, 0, MPI_ANY_TAG, MPI_COMM_WORLD, &request);
        MPI_Startall(1, &request);
        MPI_Wait(&request, status);
        MPI_Request_free(&request);
    } else if (way == 3) {
        while (!flag)
            MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &flag, status);
        MPI_Recv_c(data, LONG, MPI_INT, 0, status->MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    } else if (way == 4) {
        MPI_Mprobe(0, MPI_ANY_TAG, MPI_COMM_WORLD, &message, MPI_STATUS_IGNORE);
        MPI_Iprobe(0, MPI_ANY_TAG, MPI_COMM_WORLD, &flag, MPI_STATUS_IGNORE);
        MPI_Mrecv(data, LONG, MPI_INT, &message, status);
        CHECK(!flag && message == MPI_MESSAGE_NULL);
    } else {
        while (!flag)
            MPI_Improbe(0, MPI_ANY_TAG, MPI_COMM_WORLD, &flag, &message, MPI_STATUS_IGNORE);
        MPI_Imrecv(data, LONG, MPI_INT, &message, &request);
        MPI_Wait(&request, status);
    }
}

static void try_pair(int send, int receive, int count, int late_rank)
{
    int rank = world_rank();
    int is_ready_send = send % 4 == 3;
    if (is_ready_send && (late_rank == 1 || receive > 2))
        return;
    for (int i = 0; i < LONG; i++)
        data[i] = rank == 0 ? i + send : -1;
    meet();
    if (rank == late_rank)
        usleep(2000);
    if (rank == 0) {
        send_by(send, count);
        data[0] = -2; // a completed send no longer needs its buffer
        return;
    }
    MPI_Status status;
    int received = -1;
    receive_by(receive, &status);
    MPI_Get_count(&status, MPI_INT, &received);
    CHECK(received == count && status.MPI_SOURCE == 0 && status.MPI_TAG == send);
    for (int i = 0; i < LONG; i++)
        CHECK(data[i] == (i < count ? i + send : -1));
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int room = 2 * (int)(sizeof data + MPI_BSEND_OVERHEAD);
    void *attached = malloc(room);
    MPI_Buffer_attach(attached, room);
    for (int trial = 0; trial < SENDS * RECEIVES * 4; trial++)
        try_pair(trial / 4 / RECEIVES, trial / 4 % RECEIVES, trial & 1 ? LONG : 3, trial >> 1 & 1);
    void *detached = NULL;
    int size = 0;
    MPI_Buffer_detach(&detached, &size);
    CHECK(detached == attached && size == room);
    free(attached);
    return finish();
}
