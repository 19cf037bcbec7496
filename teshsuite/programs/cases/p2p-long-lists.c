// The wait and test families on a long array that keeps changing, against a list of what has been
// sent. Receive number n gets the message of tag n.
// ranks: 1
#include "check.h"

enum { ROOM = 700, STEPS = 6000 };

static struct entry {
    int number;
    enum { NONE, IDLE, POSTED, SENT } state;
    int is_persistent;
} entries[ROOM];
static MPI_Request requests[ROOM];
static int received[STEPS + ROOM], numbers, count = ROOM / 2;
static unsigned seed = 1;

static int draw(int limit)
{
    return rand_r(&seed) / 16 % limit;
}

static void send(int i)
{
    MPI_Send(&entries[i].number, 1, MPI_INT, 0, entries[i].number, MPI_COMM_SELF);
    entries[i].state = SENT;
}

// The message may come before its receive, which is then complete from the start.
static void post(int i)
{
    struct entry *entry = &entries[i];
    if (entry->state == NONE)
        *entry = (struct entry){++numbers, .is_persistent = draw(4) == 0};
    int is_new = entry->state == NONE;
    entry->state = POSTED;
    if (draw(4) == 0) {
        send(i);
        MPI_Probe(0, entry->number, MPI_COMM_SELF, MPI_STATUS_IGNORE);
    }
    if (is_new)
        (entry->is_persistent ? MPI_Recv_init : MPI_Irecv)(
            &received[entry->number], 1, MPI_INT, 0, entry->number, MPI_COMM_SELF, &requests[i]);
    if (entry->is_persistent)
        MPI_Start(&requests[i]);
}

static void check_ended(int i, const MPI_Status *status)
{
    CHECK(i >= 0 && i < count && entries[i].state == SENT);
    CHECK(status->MPI_TAG == entries[i].number && received[status->MPI_TAG] == status->MPI_TAG);
    CHECK(entries[i].is_persistent == (requests[i] != MPI_REQUEST_NULL));
    entries[i].state = entries[i].is_persistent ? IDLE : NONE;
}

static int how_many(unsigned state)
{
    int found = 0;
    for (int i = 0; i < count; i++)
        found += entries[i].state == state;
    return found;
}

static void swap(int i, int j)
{
    struct entry entry = entries[i];
    MPI_Request request = requests[i];
    entries[i] = entries[j];
    requests[i] = requests[j];
    entries[j] = entry;
    requests[j] = request;
}

// Goes once round the loopback, behind all that has been sent.
static void let_messages_arrive(void)
{
    MPI_Send(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF);
    MPI_Recv(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, MPI_STATUS_IGNORE);
}

static void complete(void)
{
    static MPI_Status statuses[ROOM];
    static int indices[ROOM];
    int sent = how_many(SENT);
    int way = draw(5);
    int flag = 0;
    int ended = 1;
    if (way < 2 && sent == 0)
        return;
    if (way >= 2)
        let_messages_arrive();
    if (way == 0) {
        MPI_Waitany(count, requests, indices, statuses);
    } else if (way == 1) {
        MPI_Waitsome(count, requests, &ended, indices, statuses);
        CHECK(ended > 0);
    } else if (way == 2) {
        MPI_Testany(count, requests, indices, &ended, statuses);
        CHECK(ended == (sent > 0));
    } else if (way == 3) {
        MPI_Testsome(count, requests, &ended, indices, statuses);
        CHECK(ended == sent);
    } else {
        MPI_Testall(count, requests, &flag, statuses);
        CHECK(!flag);
        ended = 0;
    }
    for (int i = 0; i < ended; i++) {
        CHECK(i == 0 || indices[i] > indices[i - 1]);
        check_ended(indices[i], &statuses[i]);
    }
}

// With `reach` beyond the count, some requests lie outside the array.
static void step(int reach)
{
    int i = draw(reach);
    int choice = draw(8);
    MPI_Status status;
    if (choice < 3 && entries[i].state <= IDLE) {
        post(i);
    } else if (choice < 3 && entries[i].state == POSTED) {
        send(i);
    } else if (choice == 3) {
        swap(i, draw(reach));
    } else if (choice == 4 && entries[i].state == SENT && i < count) {
        MPI_Wait(&requests[i], &status);
        check_ended(i, &status);
    } else if (choice == 4 && entries[i].state == IDLE) {
        MPI_Request_free(&requests[i]);
        entries[i].state = NONE;
    } else if (choice == 5 && reach > count) {
        count = ROOM / 2 + draw(ROOM / 2);
    } else {
        complete();
    }
}

static void check_errors_and_end(void)
{
    int index = 0;
    int flag = 0;
    count = ROOM;
    MPI_Request copy[ROOM];
    for (int i = 0; i < ROOM; i++) {
        if (entries[i].state <= IDLE)
            post(i);
        if (entries[i].state == POSTED)
            send(i);
        copy[i] = requests[i];
    }
    let_messages_arrive();
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    copy[ROOM - 1] = copy[0];
    CHECK(MPI_Waitany(ROOM, copy, &index, MPI_STATUS_IGNORE) == MPI_ERR_REQUEST);
    copy[ROOM - 1] = 12345;
    CHECK(MPI_Testany(ROOM, copy, &index, &flag, MPI_STATUS_IGNORE) == MPI_ERR_REQUEST);

    for (int i = 0; i < ROOM / 2; i++) {
        MPI_Waitany(ROOM, requests, &index, MPI_STATUS_IGNORE);
        CHECK(index == i);
    }
    MPI_Testall(ROOM, requests, &flag, MPI_STATUSES_IGNORE);
    CHECK(flag);
    MPI_Waitany(ROOM, requests, &index, MPI_STATUS_IGNORE);
    CHECK(index == MPI_UNDEFINED);
    for (int i = 0; i < ROOM; i++)
        if (entries[i].is_persistent)
            MPI_Request_free(&requests[i]);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    for (int i = 0; i < ROOM; i++)
        requests[i] = MPI_REQUEST_NULL;
    for (int i = 0; i < count; i++)
        post(i);
    for (int i = 0; i < STEPS; i++)
        step(i < STEPS / 2 ? count : ROOM);
    check_errors_and_end();
    return finish();
}
