#include "smpi/graph_delivery.h"

#include "smpi/colls/collective.h"
#include "smpi/comm_create.h"

#include <stdlib.h>

enum { COUNTS_BYTES = 2 * sizeof(int) };

/* The edges that one rank gives for another lie together in the other's inbox. */
struct parcel {
    int giver, position;
    enum edge_direction direction;
    struct graph_edge edge;
};
typedef VECTOR(struct parcel) inbox;

struct shipment {
    int owner;
    size_t first, end; /* in its inbox */
};
typedef VECTOR(struct shipment) shipments;

static void drop(inbox *inboxes, int owner, struct parcel parcel, shipments *sent)
{
    inbox *box = &inboxes[owner];
    if (box->count == 0 || vector_last(box).giver != parcel.giver)
        vector_push(sent, (struct shipment){owner, box->count});
    parcel.position = (int)box->count;
    vector_push(box, parcel);
}

static int by_giver(const void *left, const void *right)
{
    const struct parcel *a = left;
    const struct parcel *b = right;
    return a->giver != b->giver ? compare_int64(a->giver, b->giver)
                                : compare_int64(a->position, b->position);
}

static struct span list_of(size_t edges)
{
    return span_phantom((int64_t)(edges * sizeof(struct graph_edge)));
}

static void exchange_lists(struct endpoint *endpoint, int tag, const shipments *sent,
                           const inbox *box)
{
    struct coll_call call = {endpoint, .tag = tag};
    struct coll coll = {&call, endpoint->rank, endpoint->comm->size};
    vector_each (shipment, sent)
        if (shipment->owner != endpoint->rank)
            coll_post_send(&coll, shipment->owner, list_of(shipment->end - shipment->first));
    for (size_t first = 0, end = 0; first < box->count; first = end) {
        int giver = box->items[first].giver;
        while (end < box->count && box->items[end].giver == giver)
            end++;
        if (giver != endpoint->rank)
            coll_post_receive(&coll, giver, list_of(end - first));
    }
    coll_wait(&coll);
    coll_call_end(&call);
}

void graph_deliver(struct endpoint *endpoint, const struct given_edge *given, int count)
{
    struct comm *comm = endpoint->comm;
    struct meeting *meeting = collective_meet(endpoint, MAKING_TOPOLOGY, 0);
    if (!meeting->shared)
        meeting->shared = memory_zeroed((size_t)comm->size, sizeof(inbox));
    inbox *inboxes = meeting->shared;
    shipments sent = {0};
    for (const struct given_edge *next = given; next < given + count; next++) {
        struct graph_edge reverse = {next->source, next->edge.weight};
        drop(inboxes, next->source, (struct parcel){endpoint->rank, 0, OUTGOING, next->edge},
             &sent);
        drop(inboxes, next->edge.peer, (struct parcel){endpoint->rank, 0, INCOMING, reverse},
             &sent);
    }
    vector_each (shipment, &sent)
        shipment->end = inboxes[shipment->owner].count;

    struct span counts = span_phantom(COUNTS_BYTES);
    collective_step(endpoint, meeting, COLL_REDUCE_SCATTER, "ompi_basic_recursivehalving",
                    (struct coll_args){row_of(counts, comm->size), blocks_repeating(counts),
                                       op_predefined(MPI_BOR)});
    inbox *box = &inboxes[endpoint->rank];
    vector_sort(box, by_giver);
    exchange_lists(endpoint, meeting->tag, &sent, box);
    struct graph_node *node = &comm->topology->nodes[endpoint->rank];
    vector_each (parcel, box)
        vector_push(&node->edges[parcel->direction], parcel->edge);

    vector_free(box);
    vector_free(&sent);
    if (meeting->left == comm->size - 1)
        memory_free(inboxes);
    meeting_leave(meeting, comm);
}
