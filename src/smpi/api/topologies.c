#include "smpi/api/topologies.h"

bool check_topology(struct call *call, const char *name, const struct endpoint *endpoint, int kind)
{
    static const char *const kinds[] = {[ANY_TOPOLOGY] = "",
                                        [MPI_GRAPH] = "graph ",
                                        [MPI_CART] = "Cartesian ",
                                        [MPI_DIST_GRAPH] = "distributed graph "};
    const struct comm_topology *topology = endpoint->comm->topology;
    if (topology && (kind == ANY_TOPOLOGY || kind == topology->kind))
        return true;
    call_fail(call, MPI_ERR_TOPOLOGY, "%s has no %stopology", name, kinds[kind]);
    return false;
}

struct endpoint *call_keep_first(struct call *call, int size)
{
    struct endpoint *result =
        comm_for_topology(call->endpoint, call->endpoint->rank < size ? 0 : MPI_UNDEFINED);
    call_resume(call);
    return result;
}
