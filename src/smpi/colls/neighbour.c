#include "smpi/colls/neighbour.h"

#include "smpi/core/comm_topology.h"

static void exchange(struct coll *coll, const struct coll_args *args, const struct variant *variant)
{
    (void)variant;
    const struct comm_topology *topology = coll->call->endpoint->comm->topology;
    int sources = topology_degree(topology, coll->rank, INCOMING);
    int targets = topology_degree(topology, coll->rank, OUTGOING);
    for (int i = 0; i < sources; i++) {
        /* What is sent downwards comes from above. The order tells the two apart where one rank is
         * both neighbours, on a ring of one or two. */
        int edge = topology->kind == MPI_CART ? i ^ 1 : i;
        coll_post_receive(coll, topology_neighbour(topology, coll->rank, INCOMING, edge),
                          block_at(&args->receive, edge));
    }
    for (int edge = 0; edge < targets; edge++)
        coll_post_send(coll, topology_neighbour(topology, coll->rank, OUTGOING, edge),
                       block_at(&args->send, edge));
    coll_wait(coll);
}

const struct algorithm neighbour_exchange = {.name = "neighbours", .run = exchange};
