#include "platform/paths.h"

/* A set of entries fills a cache line. */
enum { WAYS = 4, SETS_PER_TALKER = 8, MAX_SET_BITS = 14 };

static size_t table_bytes(const struct paths *paths)
{
    return WAYS * sizeof *paths->known << paths->set_bits;
}

void paths_init(struct paths *paths, const struct platform *platform, struct network *network,
                int talkers)
{
    *paths = (struct paths){{platform}, network, .set_bits = 1};
    while (paths->set_bits < MAX_SET_BITS && 1 << paths->set_bits < talkers * SETS_PER_TALKER)
        paths->set_bits++;
    paths->known = memory_map(table_bytes(paths), PAGES_DENSE);
}

void paths_destroy(struct paths *paths)
{
    memory_unmap(paths->known, table_bytes(paths));
    routing_destroy(&paths->routing);
    vector_free(&paths->route.hops);
    vector_free(&paths->back_route.hops);
}

inline bool paths_route(struct paths *paths, int source, int target)
{
    const struct config *config = paths->network->config;
    if (UNLIKELY(config->network_rule == NETWORK_CONSTANT)) {
        paths->route.latency = 1; /* which the latency factor multiplies */
        return true;
    }
    if (!routing_between_hosts(&paths->routing, source, target, &paths->route))
        return false;
    /* A one-way route has no way back to load. */
    if (config->cross_traffic &&
        // NOLINTNEXTLINE(readability-suspicious-call-argument)
        !routing_between_hosts(&paths->routing, target, source, &paths->back_route))
        route_clear(&paths->back_route);
    return true;
}

static __attribute__((noinline)) struct path *compute(struct paths *paths, int from, int to)
{
    return paths_route(paths, from, to)
               ? network_path(paths->network, &paths->route, &paths->back_route)
               : NULL;
}

static void remember(struct paths *paths, struct known_path *set, uint64_t hosts)
{
    int way = 0;
    while (way < WAYS && set[way].hosts)
        way++;
    struct known_path *victim = &set[way < WAYS ? way : (int)(paths->next_victim++ % WAYS)];
    if (victim->path)
        path_unref(victim->path);
    *victim = (struct known_path){hosts, NULL};
}

inline struct path *paths_find(struct paths *paths, int source, int target)
{
    uint64_t hosts = (uint64_t)(source + 1) << 32 | (uint32_t)target;
    struct known_path *set = &paths->known[WAYS * (hash_word(hosts) >> (64 - paths->set_bits))];
    for (struct known_path *entry = set; entry < set + WAYS; entry++) {
        if (entry->hosts != hosts)
            continue;
        if (entry->path || (entry->path = compute(paths, source, target)))
            entry->path->references++;
        return entry->path;
    }
    remember(paths, set, hosts);
    return compute(paths, source, target);
}
