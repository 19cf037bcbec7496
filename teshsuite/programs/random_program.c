// usage: random_program SEED ROUNDS
// Draws a legal MPI program from the seed, runs it, and checks its data and the order of its
// messages. All the ranks draw the same script, so each knows what it must receive. Each also
// draws, alone, how it sends, receives and lays out its buffers. It relies on no buffering, and
// frees all that it makes.
#include "check.h"
#include <stdint.h>
#include <unistd.h>

enum { COMMS = 4, MOST_MESSAGES = 24, MOST_COLLECTIVES = 4, TAGS = 3, GAP = -1, BLOCK = 3 };
enum { LONGEST = 6000 * BLOCK }; // ints; so long a message waits for its receive

static uint64_t shared_seed, own_seed;

static int draw(uint64_t *seed, int bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 33) % (uint64_t)bound);
}

#define SHARED(bound) draw(&shared_seed, bound)
#define OWN(bound) draw(&own_seed, bound)

struct team {
    MPI_Comm comm;
    int rank, size;
};

static struct team team_of(MPI_Comm comm)
{
    struct team team = {comm, 0, 0};
    MPI_Comm_rank(comm, &team.rank);
    MPI_Comm_size(comm, &team.size);
    return team;
}

static int value_of(int origin, int position)
{
    return (origin * 7919 + position * 31) % 100003;
}

// Buffers: `ints` of them, a multiple of BLOCK, and gaps that nothing may write to.

enum layout { PLAIN, SPACED, BLOCKS, PAIRS_APART, LAYOUTS };

struct buffer {
    enum layout layout;
    int ints, *memory;
    MPI_Datatype type; // of BLOCK ints
};

static int *place_of(const struct buffer *buffer, int position)
{
    static const int offsets[LAYOUTS][BLOCK] = {{0, 1, 2}, {0, 2, 4}, {1, 2, 3}, {4, 0, 1}};
    int step = buffer->layout == PLAIN ? BLOCK : 2 * BLOCK;
    return &buffer->memory[position / BLOCK * step + offsets[buffer->layout][position % BLOCK]];
}

static MPI_Datatype type_of(enum layout layout)
{
    MPI_Datatype inner = MPI_DATATYPE_NULL;
    MPI_Datatype type = MPI_DATATYPE_NULL;
    if (layout == PLAIN)
        MPI_Type_contiguous(BLOCK, MPI_INT, &inner);
    else if (layout == SPACED)
        MPI_Type_vector(BLOCK, 1, 2, MPI_INT, &inner);
    else if (layout == BLOCKS)
        MPI_Type_create_subarray(1, (int[]){5}, (int[]){BLOCK}, (int[]){1}, MPI_ORDER_C, MPI_INT,
                                 &inner);
    else
        MPI_Type_create_struct(2, (int[]){1, 1}, (MPI_Aint[]){4 * sizeof(int), 0},
                               (MPI_Datatype[]){MPI_INT, MPI_2INT}, &inner);
    MPI_Type_create_resized(inner, 0, (MPI_Aint)sizeof(int) * BLOCK * (layout == PLAIN ? 1 : 2),
                            &type);
    MPI_Type_free(&inner);
    MPI_Type_commit(&type);
    return type;
}

static struct buffer buffer_of(int ints, enum layout layout)
{
    struct buffer buffer = {layout, ints, malloc(sizeof(int) * (2 * (size_t)ints + 1)),
                            type_of(layout)};
    for (int i = 0; i <= 2 * ints; i++)
        buffer.memory[i] = GAP;
    return buffer;
}

static void fill(struct buffer *buffer, int origin)
{
    for (int i = 0; i < buffer->ints; i++)
        *place_of(buffer, i) = value_of(origin, i);
}

// Checks a value, and wipes it.
static void take(struct buffer *buffer, int position, int expected)
{
    CHECK(*place_of(buffer, position) == expected);
    *place_of(buffer, position) = GAP;
}

static void discard(struct buffer *buffer, int must_be_blank)
{
    for (int i = 0; must_be_blank && i <= 2 * buffer->ints; i++)
        CHECK(buffer->memory[i] == GAP);
    MPI_Type_free(&buffer->type);
    free(buffer->memory);
}

static int draw_length(int most)
{
    return SHARED(8) ? BLOCK * SHARED(12) : BLOCK * SHARED(most / BLOCK + 1);
}

static void dawdle(void)
{
    if (OWN(4) == 0)
        usleep((unsigned)OWN(30));
}

// Requests

static void complete(int count, MPI_Request *requests, MPI_Status *statuses)
{
    int style = OWN(4);
    if (style == 0)
        MPI_Waitall(count, requests, statuses);
    for (int done = 0; style == 1 && !done;)
        MPI_Testall(count, requests, &done, statuses);
    for (int done = 0; style >= 2 && done != MPI_UNDEFINED;) {
        int indices[MOST_MESSAGES];
        MPI_Status found[MOST_MESSAGES];
        if (style == 2) {
            MPI_Waitsome(count, requests, &done, indices, found);
        } else {
            MPI_Waitany(count, requests, indices, found);
            done = indices[0] == MPI_UNDEFINED ? MPI_UNDEFINED : 1;
        }
        for (int i = 0; i < done; i++)
            statuses[indices[i]] = found[i];
    }
    for (int i = 0; i < count; i++)
        if (requests[i] != MPI_REQUEST_NULL) // it is persistent
            MPI_Request_free(&requests[i]);
}

// Messages

struct message {
    int source, target, tag, ints, is_received;
};

struct exchange {
    struct team team;
    struct message messages[MOST_MESSAGES];
    int count, longest;
    int posts_first; // every rank posts its receives before it sends, so a send may block
    int any_source, any_tag;
};

struct side {
    int count;
    struct buffer buffers[MOST_MESSAGES];
    MPI_Request requests[MOST_MESSAGES];
    MPI_Status statuses[MOST_MESSAGES];
};

// NOLINTBEGIN(clang-analyzer-unix.Malloc): it loses track of the buffers in `out`
static void send_one(const struct exchange *exchange, int number, struct side *out)
{
    const struct message *message = &exchange->messages[number];
    MPI_Request *request = &out->requests[out->count];
    struct buffer *buffer = &out->buffers[out->count++];
    *buffer = buffer_of(message->ints, OWN(LAYOUTS));
    *request = MPI_REQUEST_NULL;
    fill(buffer, number);
    dawdle();
#define MESSAGE                                                                                    \
    buffer->memory, buffer->ints / BLOCK, buffer->type, message->target, message->tag,             \
        exchange->team.comm
    switch (OWN(exchange->posts_first ? 6 : 4)) {
    case 0:
        MPI_Isend(MESSAGE, request);
        break;
    case 1:
        MPI_Issend(MESSAGE, request);
        break;
    case 2:
        MPI_Bsend(MESSAGE);
        break;
    case 3:
        MPI_Send_init(MESSAGE, request);
        MPI_Start(request);
        break;
    case 4:
        MPI_Send(MESSAGE);
        break;
    default:
        MPI_Ssend(MESSAGE);
    }
}
// NOLINTEND(clang-analyzer-unix.Malloc)

static void receive_one(const struct exchange *exchange, const struct message *like,
                        struct side *in)
{
    int source = exchange->any_source ? MPI_ANY_SOURCE : like->source;
    int tag = exchange->any_tag ? MPI_ANY_TAG : like->tag;
    MPI_Comm comm = exchange->team.comm;
    MPI_Request *request = &in->requests[in->count];
    struct buffer *buffer = &in->buffers[in->count++];
    MPI_Status status;
    MPI_Message matched = MPI_MESSAGE_NULL;
    *buffer = buffer_of(exchange->longest, OWN(LAYOUTS));
    dawdle();
#define ROOM buffer->memory, buffer->ints / BLOCK, buffer->type
    switch (OWN(exchange->posts_first ? 2 : 5)) {
    case 0:
        MPI_Irecv(ROOM, source, tag, comm, request);
        break;
    case 1:
        MPI_Recv_init(ROOM, source, tag, comm, request);
        MPI_Start(request);
        break;
    case 2:
        MPI_Probe(source, tag, comm, &status);
        MPI_Irecv(ROOM, status.MPI_SOURCE, status.MPI_TAG, comm, request);
        break;
    case 3:
        MPI_Mprobe(source, tag, comm, &matched, &status);
        MPI_Imrecv(ROOM, &matched, request);
        break;
    default:
        for (int found = 0; !found;)
            MPI_Improbe(source, tag, comm, &found, &matched, &status);
        MPI_Imrecv(ROOM, &matched, request);
    }
}

// In the order of posting, each receive must have got the first message that its sender had left
// for it.
static void check_received(struct exchange *exchange, struct side *in)
{
    for (int i = 0; i < in->count; i++) {
        const MPI_Status *status = &in->statuses[i];
        int number = 0;
        struct message *message = exchange->messages;
        for (; number < exchange->count; number++, message++)
            if (!message->is_received && message->target == exchange->team.rank &&
                message->source == status->MPI_SOURCE &&
                (exchange->any_tag || message->tag == status->MPI_TAG))
                break;
        CHECK(number < exchange->count && message->tag == status->MPI_TAG);
        message->is_received = 1;
        int ints = -1;
        MPI_Get_elements(status, MPI_INT, &ints);
        CHECK(ints == message->ints);
        for (int position = 0; position < ints; position++)
            take(&in->buffers[i], position, value_of(number, position));
        discard(&in->buffers[i], 1);
    }
}

static void receive_all(const struct exchange *exchange, struct side *in)
{
    int first = OWN(exchange->count);
    for (int i = 0; i < exchange->count; i++) {
        const struct message *like = &exchange->messages[(first + i) % exchange->count];
        if (like->target == exchange->team.rank)
            receive_one(exchange, like, in);
    }
}

static void exchange_messages(struct team team)
{
    struct exchange exchange = {.team = team, .count = 1 + SHARED(MOST_MESSAGES)};
    exchange.posts_first = SHARED(2);
    exchange.any_source = SHARED(2);
    exchange.any_tag = OWN(2);
    int talkers = SHARED(2) || team.size < 3 ? team.size : 3;
    for (struct message *message = exchange.messages; message < exchange.messages + exchange.count;
         message++) {
        message->source = SHARED(talkers);
        message->target = SHARED(talkers);
        message->tag = SHARED(TAGS);
        message->ints = draw_length(LONGEST);
        exchange.longest = message->ints > exchange.longest ? message->ints : exchange.longest;
    }
    struct side in = {0};
    struct side out = {0};
    if (exchange.posts_first)
        receive_all(&exchange, &in);
    for (int i = 0; i < exchange.count; i++)
        if (exchange.messages[i].source == team.rank)
            send_one(&exchange, i, &out);
    if (!exchange.posts_first)
        receive_all(&exchange, &in);
    complete(in.count, in.requests, in.statuses);
    complete(out.count, out.requests, out.statuses);
    check_received(&exchange, &in);
    for (int i = 0; i < out.count; i++)
        discard(&out.buffers[i], 0);
    if (exchange.any_source) // or it could take a message of the next round
        MPI_Barrier(team.comm);
}

// Collectives

enum operation { BCAST, GATHER, SCATTER, ALLGATHER, ALLTOALL, REDUCE, ALLREDUCE, SCAN, OPERATIONS };

struct collective {
    enum operation operation;
    int root, ints;
    struct buffer in, out;
};

static struct collective start_collective(struct team team, MPI_Request *request)
{
    struct collective call = {.operation = SHARED(OPERATIONS)};
    call.root = SHARED(team.size);
    call.ints = draw_length(LONGEST / 8);
    int reduces = call.operation >= REDUCE;
    call.in = buffer_of(call.ints * team.size, reduces ? PLAIN : OWN(LAYOUTS));
    call.out = buffer_of(call.ints * team.size, reduces ? PLAIN : OWN(LAYOUTS));
    fill(&call.out, team.rank);
    dawdle();
    *request = MPI_REQUEST_NULL;
    int blocks = SHARED(4) == 0;
    const struct buffer *broadcast = team.rank == call.root ? &call.out : &call.in;
#define CALL(blocking, nonblocking, ...)                                                           \
    (blocks ? blocking(__VA_ARGS__, team.comm) : nonblocking(__VA_ARGS__, team.comm, request))
#define BOTH                                                                                       \
    call.out.memory, call.ints / BLOCK, call.out.type, call.in.memory, call.ints / BLOCK,          \
        call.in.type
#define SUM call.out.memory, call.in.memory, call.ints, MPI_INT, MPI_SUM
    switch (call.operation) {
    case BCAST:
        CALL(MPI_Bcast, MPI_Ibcast, broadcast->memory, call.ints / BLOCK, broadcast->type,
             call.root);
        break;
    case GATHER:
        CALL(MPI_Gather, MPI_Igather, BOTH, call.root);
        break;
    case SCATTER:
        CALL(MPI_Scatter, MPI_Iscatter, BOTH, call.root);
        break;
    case ALLGATHER:
        CALL(MPI_Allgather, MPI_Iallgather, BOTH);
        break;
    case ALLTOALL:
        CALL(MPI_Alltoall, MPI_Ialltoall, BOTH);
        break;
    case REDUCE:
        CALL(MPI_Reduce, MPI_Ireduce, SUM, call.root);
        break;
    case ALLREDUCE:
        CALL(MPI_Allreduce, MPI_Iallreduce, SUM);
        break;
    default:
        CALL(MPI_Scan, MPI_Iscan, SUM);
    }
    return call;
}

// What the rank must have at a position of its block from `peer`.
static int expected_of(struct team team, const struct collective *call, int peer, int position)
{
    int sum = 0;
    for (int rank = 0;
         call->operation >= REDUCE && rank < (call->operation == SCAN ? team.rank + 1 : team.size);
         rank++)
        sum += value_of(rank, position);
    int is_personal = call->operation == SCATTER || call->operation == ALLTOALL;
    int origin = call->operation == BCAST || call->operation == SCATTER ? call->root : peer;
    return call->operation >= REDUCE
               ? sum
               : value_of(origin, position + is_personal * team.rank * call->ints);
}

static void check_collective(struct team team, struct collective *call)
{
    enum operation operation = call->operation;
    int blocks =
        operation == GATHER || operation == ALLGATHER || operation == ALLTOALL ? team.size : 1;
    if (team.rank == call->root ? operation == BCAST : operation == GATHER || operation == REDUCE)
        blocks = 0;
    for (int i = 0; i < blocks * call->ints; i++)
        take(&call->in, i, expected_of(team, call, i / call->ints, i % call->ints));
    discard(&call->in, 1);
    discard(&call->out, 0);
}

// Messages pass on any communicator while the collectives are under way.
static void overlap_collectives(struct team team, struct team other)
{
    struct collective calls[MOST_COLLECTIVES];
    MPI_Request requests[MOST_COLLECTIVES];
    MPI_Status statuses[MOST_COLLECTIVES];
    int count = 1 + SHARED(MOST_COLLECTIVES);
    for (int i = 0; i < count; i++)
        calls[i] = start_collective(team, &requests[i]);
    exchange_messages(other);
    complete(count, requests, statuses);
    for (int i = 0; i < count; i++)
        check_collective(team, &calls[i]);
}

// Communicators

static MPI_Comm split(struct team team)
{
    int colours = 1 + SHARED(3);
    int factor = SHARED(5);
    MPI_Comm part = MPI_COMM_NULL;
    MPI_Comm_split(team.comm, team.rank % colours, team.rank * factor % 5, &part);
    struct team expected = {part, 0, 0};
    for (int rank = team.rank % colours; rank < team.size; rank += colours) {
        int order = rank * factor % 5 - team.rank * factor % 5;
        expected.rank += order < 0 || (order == 0 && rank < team.rank);
        expected.size++;
    }
    CHECK(team_of(part).rank == expected.rank && team_of(part).size == expected.size);
    return part;
}

static void replace(MPI_Comm *comm, struct team parent)
{
    MPI_Comm made = MPI_COMM_NULL;
    if (SHARED(2)) {
        made = split(parent);
    } else {
        MPI_Request request = MPI_REQUEST_NULL;
        MPI_Comm_idup(parent.comm, &made, &request);
        exchange_messages(parent);
        complete(1, &request, &(MPI_Status){0});
    }
    MPI_Comm_free(comm);
    *comm = made;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    CHECK(argc == 3);
    shared_seed = strtoull(argv[1], NULL, 10);
    own_seed = shared_seed * 1000003 + (uint64_t)world_rank() + 1;
    MPI_Comm comms[COMMS];
    for (int i = 0; i < COMMS; i++)
        MPI_Comm_dup(MPI_COMM_WORLD, &comms[i]);
    int room = MOST_MESSAGES * (LONGEST * (int)sizeof(int) + MPI_BSEND_OVERHEAD);
    void *attached = malloc((size_t)room);
    for (long round = strtol(argv[2], NULL, 10); round > 0; round--) {
        MPI_Buffer_attach(attached, room);
        struct team team = team_of(comms[SHARED(COMMS)]);
        struct team other = team_of(comms[SHARED(COMMS)]);
        int kind = SHARED(5);
        if (kind == 0)
            replace(&comms[1 + SHARED(COMMS - 1)], team);
        else if (kind <= 2)
            overlap_collectives(team, other);
        else
            exchange_messages(team);
        MPI_Buffer_detach(&attached, &room);
    }
    free(attached);
    for (int i = 0; i < COMMS; i++)
        MPI_Comm_free(&comms[i]);
    return finish();
}
