#include "platform/graph.h"

#include "base/heap.h"

enum { NOBODY = -1, SEVERAL = -2, MAX_KEPT_VISITS = 1 << 21 };

struct arc {
    int to;
    uint32_t cost;
};

/* Its vertices are the members that are not leaves, in the same order. */
struct graph {
    const struct zone *zone;
    int vertices;
    struct role {
        int hub;       /* of a leaf, the member that it hangs on; otherwise negative */
        int vertex;    /* of any other */
        int seniority; /* from 1, by first appearance in a route */
    } * roles;         /* by member */
    int *members;      /* by vertex */
    size_t *first_arc; /* by vertex, and one more */
    struct arc *arcs;
};

static void note_neighbour(struct role *role, int neighbour, int *appearances)
{
    if (!role->seniority)
        role->seniority = ++*appearances;
    if (neighbour != NOBODY)
        role->hub = role->hub == NOBODY || role->hub == neighbour ? neighbour : SEVERAL;
}

static void find_leaves(struct graph *graph)
{
    struct role *roles = graph->roles;
    int members = (int)graph->zone->members.count;
    int appearances = 0;
    for (int member = 0; member < members; member++)
        roles[member].hub = NOBODY;
    vector_each (edge, &graph->zone->edges) {
        int from = (*edge)->from->member;
        int to = (*edge)->to->member;
        note_neighbour(&roles[from], from == to ? NOBODY : to, &appearances);
        note_neighbour(&roles[to], from == to ? NOBODY : from, &appearances);
    }
    for (int member = 0; member < members; member++) {
        struct role *role = &roles[member];
        if (role->hub >= 0 && roles[role->hub].hub == SEVERAL)
            continue;
        role->hub = role->hub == SEVERAL ? SEVERAL : NOBODY;
        role->vertex = graph->vertices;
        graph->members[graph->vertices++] = member;
    }
}

static bool joins_vertices(const struct graph *graph, const struct edge *edge)
{
    return graph->roles[edge->from->member].hub < 0 && graph->roles[edge->to->member].hub < 0;
}

static void list_arcs(struct graph *graph)
{
    /* Each entry is first the end of its vertex's arcs, and comes down as they are filled in. */
    size_t *first = graph->first_arc = memory_zeroed((size_t)graph->vertices + 1, sizeof *first);
    vector_each (edge, &graph->zone->edges)
        if (joins_vertices(graph, *edge))
            first[graph->roles[(*edge)->from->member].vertex]++;
    for (int vertex = 0; vertex < graph->vertices; vertex++)
        first[vertex + 1] += first[vertex];
    graph->arcs = memory_zeroed(first[graph->vertices] + 1, sizeof *graph->arcs);
    vector_each (edge, &graph->zone->edges)
        if (joins_vertices(graph, *edge))
            graph->arcs[--first[graph->roles[(*edge)->from->member].vertex]] =
                (struct arc){graph->roles[(*edge)->to->member].vertex, (*edge)->length};
}

struct graph *graph_create(const struct zone *zone)
{
    struct graph *graph = memory_duplicate(&(struct graph){zone}, sizeof *graph);
    graph->roles = memory_zeroed(zone->members.count + 1, sizeof *graph->roles);
    graph->members = memory_zeroed(zone->members.count + 1, sizeof *graph->members);
    find_leaves(graph);
    list_arcs(graph);
    return graph;
}

void graph_destroy(struct graph *graph)
{
    memory_free(graph->roles);
    memory_free(graph->members);
    memory_free(graph->first_arc);
    memory_free(graph->arcs);
    memory_free(graph);
}

struct visit {
    struct heap_node node;
    uint32_t round; /* the rest means something only if this is the search's */
    uint32_t cost;
    int previous;
    bool is_settled;
};

struct search {
    int source;
    uint32_t round; /* 0 before the first */
    struct visit *visits;
    struct heap frontier;
};

struct searches {
    const struct graph *graph;
    size_t count;
    struct search by_source[]; /* modulo the count */
};

struct searches *searches_create(const struct graph *graph)
{
    size_t count = (size_t)min_int64(graph->vertices, MAX_KEPT_VISITS / graph->vertices + 1);
    struct searches *searches = memory_zeroed(1, sizeof *searches + count * sizeof(struct search));
    searches->graph = graph;
    searches->count = count;
    return searches;
}

void searches_destroy(struct searches *searches)
{
    for (size_t i = 0; i < searches->count; i++) {
        memory_free(searches->by_source[i].visits);
        heap_destroy(&searches->by_source[i].frontier);
    }
    memory_free(searches);
}

/* Between two ways of one cost, through vertices `a` and `b`. */
static bool is_preferred(const struct graph *graph, const struct visit *visits, int a, int b)
{
    if (graph->zone->routing != ROUTING_FLOYD) /* the vertex that is settled first */
        return visits[a].cost != visits[b].cost ? visits[a].cost < visits[b].cost
                                                : graph->roles[graph->members[a]].seniority <
                                                      graph->roles[graph->members[b]].seniority;
    /* Floyd's method admits intermediates in order, so it first finds the way whose last-declared
     * one is the earlier. Those that both ways share cannot decide. */
    int last_of_a = NOBODY;
    int last_of_b = NOBODY;
    while (a != b) {
        bool steps_a = visits[a].cost >= visits[b].cost;
        int *at = steps_a ? &a : &b;
        int *last = steps_a ? &last_of_a : &last_of_b;
        *last = (int)max_int64(*last, *at);
        *at = visits[*at].previous;
    }
    return last_of_a < last_of_b;
}

static void reach(const struct graph *graph, struct search *search, int from, int to, uint32_t cost)
{
    struct visit *visit = &search->visits[to];
    if (visit->round != search->round) {
        *visit = (struct visit){.round = search->round, .cost = cost, .previous = from};
        heap_insert(&search->frontier, &visit->node, cost);
    } else if (cost < visit->cost) {
        visit->cost = cost;
        visit->previous = from;
        heap_rekey(&search->frontier, &visit->node, cost);
    } else if (cost == visit->cost && is_preferred(graph, search->visits, from, visit->previous)) {
        visit->previous = from;
    }
}

/* The visits of a search that has settled the target, or null. */
static const struct visit *search_for(struct searches *searches, int source, int target)
{
    const struct graph *graph = searches->graph;
    struct search *search = &searches->by_source[(size_t)source % searches->count];
    if (!search->visits)
        search->visits = memory_zeroed((size_t)graph->vertices, sizeof *search->visits);
    if (search->round == 0 || search->source != source) {
        search->round++;
        search->source = source;
        search->frontier.entries.count = 0;
        reach(graph, search, NOBODY, source, 0);
    }
    const struct visit *goal = &search->visits[target];
    while (goal->round != search->round || !goal->is_settled) {
        if (heap_size(&search->frontier) == 0)
            return NULL;
        struct visit *visit = CONTAINER_OF(heap_first(&search->frontier).node, struct visit, node);
        int vertex = (int)(visit - search->visits);
        heap_remove(&search->frontier, &visit->node);
        visit->is_settled = true;
        for (size_t i = graph->first_arc[vertex]; i < graph->first_arc[vertex + 1]; i++)
            reach(graph, search, vertex, graph->arcs[i].to, visit->cost + graph->arcs[i].cost);
    }
    return search->visits;
}

static bool add_edge(const struct zone *zone, int from, int to, edge_list *edges)
{
    if (from == to)
        return true;
    vector_push(edges, zone_find_edge(zone, zone->members.items[from], zone->members.items[to]));
    return vector_last(edges) != NULL;
}

static int hub_or_self(const struct graph *graph, int member)
{
    return graph->roles[member].hub >= 0 ? graph->roles[member].hub : member;
}

bool searches_find_path(struct searches *searches, const struct point *from, const struct point *to,
                        edge_list *edges)
{
    const struct graph *graph = searches->graph;
    int first = hub_or_self(graph, from->member);
    int last = hub_or_self(graph, to->member);
    int source = graph->roles[first].vertex;
    int at = graph->roles[last].vertex;
    const struct visit *visits = search_for(searches, source, at);
    if (!visits || !add_edge(graph->zone, last, to->member, edges))
        return false;
    for (; at != source; at = visits[at].previous)
        add_edge(graph->zone, graph->members[visits[at].previous], graph->members[at], edges);
    return add_edge(graph->zone, from->member, first, edges);
}
