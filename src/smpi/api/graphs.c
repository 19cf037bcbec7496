#include "smpi/api/topologies.h"
#include "smpi/graph_delivery.h"

/* MPICH's programs know these two as variables. */
static int marks[2];
int *const MPI_UNWEIGHTED = &marks[0];
int *const MPI_WEIGHTS_EMPTY = &marks[1];

/* Of the arrays of a distributed graph's edges. */
static const char *const peer_names[EDGE_DIRECTIONS] = {
    [INCOMING] = "sources", [OUTGOING] = "destinations"};
static const char *const weight_names[EDGE_DIRECTIONS] = {
    [INCOMING] = "sourceweights", [OUTGOING] = "destweights"};

static bool check_each(struct call *call, const char *name, const int *array, int count,
                       int highest, int error)
{
    if (!check_array(call, name, array, count))
        return false;
    for (int i = 0; i < count; i++) {
        if (array[i] < 0 || array[i] > highest) {
            call_fail(call, error, "%s[%d] is %d, outside 0 to %d", name, i, array[i], highest);
            return false;
        }
    }
    return true;
}

static bool check_graph(struct call *call, int nodes, const int *ends, const int *edges)
{
    if (!check_range(call, "nnodes", nodes, 0, call->endpoint->comm->size, MPI_ERR_ARG) ||
        !check_each(call, "index", ends, nodes, INT_MAX, MPI_ERR_ARG))
        return false;
    for (int node = 1; node < nodes; node++) {
        if (ends[node] < ends[node - 1]) {
            call_fail(call, MPI_ERR_ARG, "index[%d] is less than the entry before it", node);
            return false;
        }
    }
    return nodes == 0 || check_each(call, "edges", edges, ends[nodes - 1], nodes - 1, MPI_ERR_ARG);
}

int call_map_graph(struct call *call, int nodes, const int *ends, const int *edges, int64_t *rank)
{
    if (check_graph(call, nodes, ends, edges))
        *rank = rank_among_first(call, nodes);
    return call->error;
}

static struct graph_edge edge_at(struct edge_list list, int index)
{
    return (struct graph_edge){list.peers[index],
                               list.weights == MPI_UNWEIGHTED ? 1 : list.weights[index]};
}

static void set_edges(struct graph_node *node, enum edge_direction direction, struct edge_list list)
{
    node->edges[direction].items = memory_zeroed((size_t)list.count, sizeof(struct graph_edge));
    node->edges[direction].room = (size_t)list.count;
    for (int i = 0; i < list.count; i++)
        vector_push(&node->edges[direction], edge_at(list, i));
}

int call_create_graph(struct call *call, int nodes, const int *ends, const int *edges,
                      struct endpoint **result)
{
    call_resume(call);
    if (!check_graph(call, nodes, ends, edges))
        return call->error;
    *result = call_keep_first(call, nodes);
    if (*result && (*result)->comm->size != nodes)
        return call_fail(call, MPI_ERR_ARG, "another rank gives another nnodes");
    if (!*result || (*result)->comm->topology)
        return MPI_SUCCESS;
    struct comm_topology *graph = (*result)->comm->topology = topology_create(MPI_GRAPH, nodes);
    for (int node = 0; node < nodes; graph->edge_count = ends[node++])
        set_edges(&graph->nodes[node], OUTGOING,
                  (struct edge_list){ends[node] - graph->edge_count, edges + graph->edge_count,
                                     MPI_UNWEIGHTED});
    return MPI_SUCCESS;
}

int call_list_edges(struct call *call, int rank, enum edge_direction direction, int room,
                    int *peers, int *weights)
{
    const struct graph_node *node = &call_topology(call)->nodes[rank];
    int count = (int)min_int64(room, (int64_t)node->edges[direction].count);
    bool gives_weights =
        node->is_weighted && weights != MPI_UNWEIGHTED && weights != MPI_WEIGHTS_EMPTY;
    const char *name = call_topology(call)->kind == MPI_GRAPH ? "neighbors" : peer_names[direction];
    if (!check_array(call, name, peers, count) ||
        (gives_weights && !check_array(call, weight_names[direction], weights, count)))
        return call->error;
    for (int i = 0; i < count; i++) {
        peers[i] = node->edges[direction].items[i].peer;
        if (gives_weights)
            weights[i] = node->edges[direction].items[i].weight;
    }
    return MPI_SUCCESS;
}

int call_describe_graph(struct call *call, int node_room, int edge_room, int *ends, int *edges)
{
    const struct comm_topology *graph = call_topology(call);
    if (node_room < graph->count || edge_room < graph->edge_count)
        return call_fail(call, MPI_ERR_ARG,
                         "there is no room for the graph's %d nodes and %d edges", graph->count,
                         graph->edge_count);
    if (!check_pointer(call, "index", ends) ||
        !check_array(call, "edges", edges, graph->edge_count))
        return call->error;
    for (int node = 0, end = 0; node < graph->count; ends[node++] = end)
        vector_each (edge, &graph->nodes[node].edges[OUTGOING])
            edges[end++] = edge->peer;
    return MPI_SUCCESS;
}

static bool check_ranks(struct call *call, const char *name, const int *ranks, int count)
{
    return check_each(call, name, ranks, count, call->endpoint->comm->size - 1, MPI_ERR_RANK);
}

static bool check_edges(struct call *call, enum edge_direction direction, const char *weights_name,
                        struct edge_list list)
{
    const int *weights = list.weights == MPI_WEIGHTS_EMPTY ? NULL : list.weights;
    return check_ranks(call, peer_names[direction], list.peers, list.count) &&
           (weights == MPI_UNWEIGHTED ||
            check_each(call, weights_name, weights, list.count, INT_MAX, MPI_ERR_ARG));
}

/* Returns the caller's node. */
static struct graph_node *create_distributed(struct call *call, bool is_weighted,
                                             struct endpoint **result)
{
    *result = call_keep_first(call, call->endpoint->comm->size);
    struct comm *comm = (*result)->comm;
    if (!comm->topology)
        comm->topology = topology_create(MPI_DIST_GRAPH, comm->size);
    struct graph_node *node = &comm->topology->nodes[(*result)->rank];
    node->is_weighted = is_weighted;
    return node;
}

int call_create_from_own_edges(struct call *call, struct edge_list incoming,
                               struct edge_list outgoing, struct endpoint **result)
{
    call_resume(call);
    if (!check_edges(call, INCOMING, weight_names[INCOMING], incoming) ||
        !check_edges(call, OUTGOING, weight_names[OUTGOING], outgoing))
        return call->error;
    bool is_weighted = incoming.weights != MPI_UNWEIGHTED;
    if (is_weighted != (outgoing.weights != MPI_UNWEIGHTED))
        return call_fail(call, MPI_ERR_ARG, "only one array of weights is MPI_UNWEIGHTED");
    struct graph_node *node = create_distributed(call, is_weighted, result);
    set_edges(node, INCOMING, incoming);
    set_edges(node, OUTGOING, outgoing);
    return MPI_SUCCESS;
}

int call_create_from_any_edges(struct call *call, int count, const int *sources, const int *degrees,
                               struct edge_list edges, struct endpoint **result)
{
    call_resume(call);
    if (!check_ranks(call, "sources", sources, count) ||
        !check_each(call, "degrees", degrees, count, INT_MAX, MPI_ERR_ARG))
        return call->error;
    for (int i = 0; i < count; i++)
        if (__builtin_add_overflow(edges.count, degrees[i], &edges.count))
            return call_fail(call, MPI_ERR_ARG, "the sum of degrees exceeds an int");
    if (!check_edges(call, OUTGOING, "weights", edges))
        return call->error;
    create_distributed(call, edges.weights != MPI_UNWEIGHTED, result);
    struct given_edge *given = call_temporary(call, (size_t)edges.count * sizeof *given);
    for (int i = 0, next = 0; i < count; i++)
        for (int end = next + degrees[i]; next < end; next++)
            given[next] = (struct given_edge){sources[i], edge_at(edges, next)};
    graph_deliver(*result, given, edges.count);
    return MPI_SUCCESS;
}
