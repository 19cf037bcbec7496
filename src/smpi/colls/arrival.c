/* Each rank announces itself to rank 0, which serves those that have come as a group, and so on
 * until all are served: a late rank then holds up no other.
 *
 * The members of a group are sent a list of it. That message carries only time; each member is
 * whispered the part that it would read there. */
#include "smpi/colls/pipeline.h"

enum { CHAIN_LIST_BYTES = 4096, SCATTER_LIST_BYTES = 512, PATIENT_SWEEPS = 3 };

struct reception {
    const struct request **announcements; /* of each rank, and null once it is served */
    int unserved;
    int *group, size, room;
};

/* A member's place in its group. */
struct role {
    int previous, next; /* in a ring */
    int position, size;
};

static struct reception open_reception(struct coll *coll, int list_bytes)
{
    struct reception reception = {
        coll_allocate(coll, (size_t)coll->size * sizeof(struct request *)), coll->size - 1,
        coll_allocate(coll, (size_t)list_bytes), .room = list_bytes / (int)sizeof(int) - 1};
    for (int peer = 1; peer < coll->size; peer++)
        reception.announcements[peer] = coll_expect(coll, peer, span_phantom(1));
    return reception;
}

static void admit(const struct coll *coll, struct reception *reception, int most, bool has_come)
{
    for (int peer = 1; peer < coll->size && reception->size < most; peer++) {
        const struct request *announcement = reception->announcements[peer];
        if (announcement && (announcement->state == REQUEST_COMPLETE) == has_come) {
            reception->announcements[peer] = NULL;
            reception->group[reception->size++] = peer;
            reception->unserved--;
        }
    }
}

/* Forms the next group, and tells its members. False when all have been served. Without patience,
 * the lowest rank is served when none has come. */
static bool next_group(struct coll *coll, struct reception *reception, bool is_patient)
{
    if (reception->unserved == 0) {
        for (int peer = 1; peer < coll->size; peer++)
            coll_await(coll);
        return false;
    }
    struct world *world = coll->call->endpoint->comm->world;
    int probes = is_patient ? PATIENT_SWEEPS * reception->unserved : coll->size - 1;
    actor_sleep(world->sim.running, probes * world->config->iprobe_cost);
    reception->size = 0;
    for (admit(coll, reception, reception->room, true); reception->size == 0 && is_patient;
         admit(coll, reception, reception->room, true))
        coll_await_any(coll);
    admit(coll, reception, 1, false);

    const int *group = reception->group;
    for (int i = 0, size = reception->size; i < size; i++) {
        struct role role = {group[(i + size - 1) % size], group[(i + 1) % size], i, size};
        coll_whisper(coll, group[i], span_of_bytes(&role, sizeof role));
    }
    return true;
}

static struct role announce(struct coll *coll)
{
    struct role role = {0};
    coll_send(coll, 0, span_phantom(1));
    coll_receive(coll, 0, span_of_bytes(&role, sizeof role));
    return role;
}

/* Announces the rank, and passes the list down its chain. Returns its neighbours there, or null
 * ones at the ends. */
static struct role join_chain(struct coll *coll)
{
    struct role role = announce(coll);
    if (role.position == 0)
        role.previous = MPI_PROC_NULL;
    if (role.position == role.size - 1)
        role.next = MPI_PROC_NULL;
    coll_receive(coll, role.position == 0 ? 0 : role.previous, span_phantom(CHAIN_LIST_BYTES));
    coll_send(coll, role.next, span_phantom(CHAIN_LIST_BYTES));
    return role;
}

static struct node chain_node(int parent, int child)
{
    return (struct node){parent, child != MPI_PROC_NULL, {child}};
}

void arrival_chain_bcast(struct coll *coll, const struct coll_args *args,
                         const struct variant *variant)
{
    struct pipeline pipeline = pipeline_begin_bcast(coll, args, variant);
    if (coll->rank == 0) {
        pipeline.sending = variant->is_patient ? pipeline.sending : SEND_IN_TURN;
        struct reception reception = open_reception(coll, CHAIN_LIST_BYTES);
        while (next_group(coll, &reception, variant->is_patient)) {
            struct node node = chain_node(MPI_PROC_NULL, reception.group[0]);
            coll_send(coll, reception.group[0], span_phantom(CHAIN_LIST_BYTES));
            pipeline_down(coll, &pipeline, &node);
        }
    } else {
        struct role role = join_chain(coll);
        struct node node = chain_node(role.position == 0 ? 0 : role.previous, role.next);
        pipeline_down(coll, &pipeline, &node);
    }
    pipeline_end_bcast(coll, args, &pipeline);
}

static struct blocks pieces_for(const struct pipeline *pipeline, int members)
{
    return row_cut(pipeline->whole, members, pipeline->whole.count / members);
}

/* Rank 0 sends each member a piece, and the pieces then go round the group. */
void arrival_scatter_bcast(struct coll *coll, const struct coll_args *args,
                           const struct variant *variant)
{
    struct pipeline pipeline = pipeline_begin_bcast(coll, args, variant);
    if (coll->rank == 0) {
        struct reception reception = open_reception(coll, SCATTER_LIST_BYTES);
        while (next_group(coll, &reception, variant->is_patient)) {
            struct blocks pieces = pieces_for(&pipeline, reception.size);
            for (int i = 0; i < reception.size; i++)
                coll_send(coll, reception.group[i], span_phantom(SCATTER_LIST_BYTES));
            for (int i = 0; i < reception.size; i++)
                coll_send(coll, reception.group[i], block_at(&pieces, i));
        }
    } else {
        struct role role = announce(coll);
        struct blocks pieces = pieces_for(&pipeline, role.size);
        coll_receive(coll, 0, span_phantom(SCATTER_LIST_BYTES));
        coll_receive(coll, 0, block_at(&pieces, role.position));
        ring_pass_between(coll, role.previous, role.next, &pieces, role.position);
    }
    pipeline_end_bcast(coll, args, &pipeline);
}

/* The partial result flows from the first member to the last, and on to rank 0. */
void arrival_chain_reduce(struct coll *coll, const struct coll_args *args,
                          const struct variant *variant)
{
    struct pipeline pipeline = pipeline_begin_reduce(coll, args, variant, true);
    if (coll->rank == 0) {
        struct span incoming = coll_scratch(coll, pipeline.whole, pipeline.segments.step);
        struct reception reception = open_reception(coll, CHAIN_LIST_BYTES);
        while (next_group(coll, &reception, variant->is_patient)) {
            coll_send(coll, reception.group[0], span_phantom(CHAIN_LIST_BYTES));
            for (int segment = 0; segment < pipeline.segments.number; segment++) {
                coll_receive(coll, reception.group[reception.size - 1], incoming);
                coll_combine(coll, args->op, block_at(&pipeline.segments, segment), incoming, true);
            }
        }
    } else {
        struct role role = join_chain(coll);
        struct node node = chain_node(role.next == MPI_PROC_NULL ? 0 : role.next, role.previous);
        pipeline_up(coll, &pipeline, &node, args->op);
    }
    pipeline_end_reduce(coll, args, &pipeline, 0);
}
