/* Blocks in two levels. They are staged host after host, so ranks may be placed in any order. */
#include "smpi/colls/locality.h"
#include "smpi/colls/patterns.h"

/* What a gather or a scatter moves on each of its three legs. */
struct legs {
    struct levels levels;
    int root_host, root_leader;
    struct blocks all;     /* at the root and its leader */
    struct blocks by_host; /* the same, at that leader */
    struct blocks local;   /* at each leader */
    bool is_even;
};

static struct legs legs_of(struct coll *coll, int root, struct span like)
{
    struct legs legs = {levels_of(coll)};
    const struct locality *locality = legs.levels.locality;
    legs.root_host = locality->host_of[root];
    legs.root_leader = locality->leaders[legs.root_host];
    legs.is_even = locality->per_host > 0;
    int64_t bytes = span_bytes(&like);
    bool holds_all = coll->rank == root || coll->rank == legs.root_leader;
    int locals = legs.levels.host.size;
    legs.all = row_cut(coll_scratch_bytes(coll, like, holds_all ? bytes * coll->size : 0),
                       coll->size, bytes);
    legs.local = row_cut(coll_scratch_bytes(coll, like, legs.levels.leads ? bytes * locals : 0),
                         locals, bytes);
    legs.by_host = row_cut(legs.all.span, locality->hosts, legs.local.span.count);
    if (!legs.is_even && coll->rank == legs.root_leader) {
        int64_t *starts = coll_allocate(coll, ((size_t)locality->hosts + 1) * sizeof *starts);
        for (int host = 0; host <= locality->hosts; host++)
            starts[host] = locality->host_start[host] * bytes;
        legs.by_host.starts = starts;
    }
    return legs;
}

void two_level_gather(struct coll *coll, const struct coll_args *args,
                      const struct variant *variant)
{
    bool is_root = coll->rank == args->root;
    struct span own = is_root ? block_at(&args->receive, coll->rank) : args->send.span;
    struct legs legs = legs_of(coll, args->root, own);
    coll_run_as(&legs.levels.host, COLL_GATHER, variant->within,
                (struct coll_args){blocks_repeating(own), legs.local});
    if (legs.levels.leads)
        coll_run_as(&legs.levels.leaders, legs.is_even ? COLL_GATHER : COLL_GATHERV,
                    legs.is_even ? variant->among : NULL,
                    (struct coll_args){blocks_repeating(legs.local.span), legs.by_host,
                                       .root = legs.root_host});
    coll_hand_over(coll, legs.root_leader, legs.all.span, args->root, legs.all.span);
    if (is_root)
        levels_unpack(coll, &legs.all, &args->receive);
}

void two_level_scatter(struct coll *coll, const struct coll_args *args,
                       const struct variant *variant)
{
    if (ran_on_one_host(coll, COLL_SCATTER, args, variant))
        return;
    struct span own = args->receive.span;
    if (coll->rank == args->root) /* it has its block already */
        own = coll_scratch_bytes(coll, args->send.span, block_bytes(&args->send, 0));
    struct legs legs = legs_of(coll, args->root, own);
    if (coll->rank == args->root)
        levels_pack(coll, &legs.all, &args->send);
    coll_hand_over(coll, args->root, legs.all.span, legs.root_leader, legs.all.span);
    if (legs.levels.leads)
        coll_run_as(&legs.levels.leaders, legs.is_even ? COLL_SCATTER : COLL_SCATTERV,
                    legs.is_even ? variant->among : NULL,
                    (struct coll_args){legs.by_host, blocks_repeating(legs.local.span),
                                       .root = legs.root_host});
    coll_run_as(&legs.levels.host, COLL_SCATTER, variant->within,
                (struct coll_args){legs.local, blocks_repeating(own)});
}

/* The stage of an allgather, which starts with the rank's own block. */
struct gathering {
    struct levels levels;
    struct blocks all, by_host, local;
};

static struct gathering gathering_of(struct coll *coll, const struct coll_args *args)
{
    struct levels levels = levels_of(coll);
    struct blocks all = coll_stage(coll, &args->receive, 0);
    struct blocks local = levels_host_row(&levels, &all, levels.leaders.rank);
    coll_copy(coll, block_at(&local, levels.host.rank), args->send.span);
    return (struct gathering){levels, all, row_cut(all.span, levels.leaders.size, local.span.count),
                              local};
}

static void gather_within(struct gathering *gathering, const struct variant *variant)
{
    struct coll *host = &gathering->levels.host;
    coll_run_as(host, variant->all_within ? COLL_ALLGATHER : COLL_GATHER, variant->within,
                (struct coll_args){blocks_repeating(block_at(&gathering->local, host->rank)),
                                   gathering->local});
}

void two_level_allgather(struct coll *coll, const struct coll_args *args,
                         const struct variant *variant)
{
    struct gathering gathering = gathering_of(coll, args);
    gather_within(&gathering, variant);
    if (gathering.levels.leads)
        coll_run_as(&gathering.levels.leaders, COLL_ALLGATHER, variant->among,
                    (struct coll_args){.receive = gathering.by_host, .in_place = true});
    coll_run_as(&gathering.levels.host, COLL_BCAST, variant->back,
                vector_args(gathering.all.span, gathering.all.span, NULL, 0));
    levels_unpack(coll, &gathering.all, &args->receive);
}

/* The hosts' blocks go round the leaders, and each flows down a chain within a host as it comes. */
void leader_ring_allgather(struct coll *coll, const struct coll_args *args,
                           const struct variant *variant)
{
    if (ran_on_one_host(coll, COLL_ALLGATHER, args, variant))
        return;
    struct gathering gathering = gathering_of(coll, args);
    struct coll *leaders = &gathering.levels.leaders;
    struct coll *host = &gathering.levels.host;
    bool leads = gathering.levels.leads;
    gather_within(&gathering, variant);
    if (leads)
        ring_expect_blocks(leaders, &gathering.by_host);
    for (int step = 0; step < leaders->size; step++) {
        struct span blocks = block_at(&gathering.by_host, wrapped(leaders, leaders->rank - step));
        if (step > 0 && leads)
            coll_await(coll);
        else if (step > 0)
            coll_receive(host, host->rank - 1, blocks);
        if (leads && step < leaders->size - 1)
            coll_post_send(leaders, wrapped(leaders, leaders->rank + 1), blocks);
        if (step > 0 && host->rank < host->size - 1)
            coll_send(host, host->rank + 1, blocks);
    }
    coll_wait(coll);
    levels_unpack(coll, &gathering.all, &args->receive);
}

/* The ranks at one position in their hosts form a ring, and each shares what comes round with the
 * others of its host. Only the rings are waited for on the way. */
void parallel_rings_allgather(struct coll *coll, const struct coll_args *args,
                              const struct variant *variant)
{
    (void)variant;
    struct gathering gathering = gathering_of(coll, args);
    const struct levels *levels = &gathering.levels;
    const struct coll *hosts = &levels->leaders;
    struct coll *host = &gathering.levels.host;
    const int *ring = levels->locality->by_host + host->rank; /* every host->size-th */
    int next = ring[(ptrdiff_t)wrapped(hosts, hosts->rank + 1) * host->size];
    int previous = ring[(ptrdiff_t)wrapped(hosts, hosts->rank - 1) * host->size];
    struct blocks held = gathering.local;
    for (int step = 1; step <= hosts->size; step++) {
        for (int peer = 0; peer < host->size; peer++) {
            if (peer == host->rank)
                continue;
            coll_post_receive(host, peer, block_at(&held, peer));
            coll_post_send(host, peer, block_at(&held, host->rank));
        }
        if (step == hosts->size)
            break;
        struct blocks coming =
            levels_host_row(levels, &gathering.all, wrapped(hosts, hosts->rank - step));
        coll_expect(coll, previous, block_at(&coming, host->rank));
        coll_post_send(coll, next, block_at(&held, host->rank));
        coll_await(coll);
        held = coming;
    }
    coll_wait(coll);
    levels_unpack(coll, &gathering.all, &args->receive);
}
