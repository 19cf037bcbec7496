#include "smpi/colls/automatic.h"

#include "report/quantity.h"
#include "smpi/colls/contest.h"
#include "smpi/colls/locality.h"

static uint64_t mixed(uint64_t digest, uint64_t word)
{
    return hash_word(digest + word) + 1;
}

static uint64_t mix_route(uint64_t digest, const struct endpoint *from, const struct endpoint *to)
{
    struct path *path = paths_find(&from->comm->world->paths, from->host, to->host);
    if (!path)
        return digest;
    double figures[] = {path->latency, path->cap_level, path->length};
    path_unref(path);
    return mixed(digest, map_key_of_bytes(figures, sizeof figures));
}

/* Of which ranks share a host, and of the routes from each to the first and to the one before. */
static uint64_t signature_of(struct comm *comm)
{
    struct locality *locality = locality_of(comm);
    if (locality->signature)
        return locality->signature;
    uint64_t digest = 1;
    for (int rank = 1; rank < comm->size; rank++) {
        const struct endpoint *endpoint = &comm->endpoints[rank];
        digest = mixed(digest, (uint64_t)locality->host_of[rank]);
        digest = mix_route(mix_route(digest, endpoint, endpoint - 1), endpoint, comm->endpoints);
    }
    return locality->signature = digest;
}

/* The three leading bits of a size. Protocols change at round sizes, where a class starts too. */
static uint64_t size_class(int64_t bytes)
{
    int dropped = bytes < 8 ? 0 : 61 - __builtin_clzl((uint64_t)bytes);
    return (uint64_t)bytes >> dropped << dropped;
}

/* The blocks whose sizes this rank knows, if they may be uneven. */
static const struct blocks *uneven_blocks(const struct coll *coll, enum coll_operation operation,
                                          const struct coll_args *args)
{
    bool is_root = coll->rank == args->root;
    if (operation == COLL_ALLGATHERV || (operation == COLL_GATHERV && is_root))
        return &args->receive;
    if (operation == COLL_REDUCE_SCATTER || (operation == COLL_SCATTERV && is_root))
        return &args->send;
    if (OPERATION_BIT(operation) & UNEVEN_ALLTOALLS)
        return args->in_place ? &args->receive : &args->send;
    return NULL;
}

static uint64_t kind_of(const struct coll *coll, enum coll_operation operation,
                        const struct coll_args *args, const struct call_facts *facts)
{
    const struct blocks *uneven = uneven_blocks(coll, operation, args);
    int64_t longest = 0;
    for (int block = 0; uneven && block < coll->size; block++)
        longest = max_int64(longest, block_bytes(uneven, block));
    uint64_t kind[] = {signature_of(coll->call->endpoint->comm),
                       operation,
                       (uint64_t)args->root,
                       facts->traits,
                       size_class(facts->figures[FIGURE_BYTES]),
                       size_class(longest)};
    return map_key_of_bytes(kind, sizeof kind);
}

/* Where ranks know only their own sizes, this one's stand for everybody's. The caller frees the
 * counts. */
static struct trial_call describe(const struct coll *coll, enum coll_operation operation,
                                  const struct coll_args *args, const struct call_facts *facts)
{
    bool reduces = OPERATION_BIT(operation) & REDUCTIONS;
    struct trial_call call = {operation,
                              args->root,
                              args->op,
                              reduces ? args->send.span.type : datatype_byte,
                              reduces ? args->send.span.count : facts->figures[FIGURE_BYTES],
                              .in_place = facts->traits & IN_PLACE};
    const struct blocks *uneven = uneven_blocks(coll, operation, args);
    if (!uneven)
        return call;
    if (operation == COLL_ALLGATHERV)
        call.type = uneven->span.type;
    bool counts_elements = reduces || operation == COLL_ALLGATHERV;
    int first = OPERATION_BIT(operation) & UNEVEN_ALLTOALLS ? coll->rank : 0;
    int64_t *counts = memory_allocate((size_t)coll->size * sizeof *counts);
    for (int i = 0; i < coll->size; i++) {
        struct span block = block_at(uneven, wrapped(coll, first + i));
        counts[i] = counts_elements ? block.count : span_bytes(&block);
    }
    call.counts = counts;
    call.in_place &= operation == COLL_ALLTOALL; /* such rows would not be symmetric */
    return call;
}

/* A good time early on cuts the other trials short, so the selectors' choices go first. */
static void run_trials(struct contest *contest)
{
    double best = INFINITY;
    for (size_t i = contest->entrants.count; i-- > 0;) {
        struct entrant *entrant = &contest->entrants.items[i];
        struct entrant *both[] = {&contest->entrants.items[entrant->twin], entrant};
        for (size_t j = 0; j < LENGTH(both); j++) {
            if (contest_settle(contest, both[j]))
                both[j]->result = contest_try(contest, both[j], best);
            if (both[j]->result.outcome == TRIAL_TIMED)
                best = min_double(best, both[j]->result.seconds);
        }
    }
}

/* Those with one excuse are listed together. */
static void append_skipped(char **text, const struct contest *contest)
{
    text_list excuses = {0};
    vector_each (entrant, &contest->entrants)
        vector_push(&excuses, entrant_excuse(entrant));
    for (size_t i = 0; i < excuses.count; i++) {
        if (!excuses.items[i])
            continue;
        text_append(text, "; skipped %s", contest->entrants.items[i].name);
        for (size_t j = i + 1; j < excuses.count; j++) {
            if (!excuses.items[j] || !text_equals(excuses.items[j], excuses.items[i]))
                continue;
            text_append(text, ", %s", contest->entrants.items[j].name);
            memory_free(excuses.items[j]);
            excuses.items[j] = NULL;
        }
        text_append(text, " (%s)", excuses.items[i]);
    }
    text_list_free(&excuses);
}

static struct verdict judge(const struct contest *contest)
{
    const struct entrant *winner = contest_winner(contest);
    const int64_t *figures = contest->facts.figures;
    char *text = text_copy(operation_name(contest->call.operation));
    if (figures[FIGURE_BYTES] > 0)
        text_append(&text, " of %s",
                    quantity_text((double)figures[FIGURE_BYTES], QUANTITY_BYTES).text);
    text_append(&text, " on %ld rank%s: ", figures[FIGURE_RANKS], plural(figures[FIGURE_RANKS]));
    if (winner) {
        text_append(&text, "%s won in %s", winner->name,
                    quantity_text(winner->result.seconds, QUANTITY_SECONDS).text);
    } else { /* the call itself will say what is wrong */
        winner = &contest->entrants.items[contest->entrants.count - BUILTIN_SELECTORS];
        text_append(&text, "none could be timed, so %s chose", winner->name);
    }
    append_skipped(&text, contest);
    return (struct verdict){winner->choice, winner->algorithm, text};
}

static struct verdict hold_contest(const struct coll *coll, enum coll_operation operation,
                                   const struct coll_args *args, const struct call_facts *facts)
{
    const struct comm *comm = coll->call->endpoint->comm;
    placement hosts = {0};
    for (int rank = 0; rank < comm->size; rank++)
        vector_push(&hosts, comm->endpoints[rank].host);
    struct bench bench = {comm->world->config, comm->world->platform, &hosts,
                          comm->world->collectives};
    struct trial_call call = describe(coll, operation, args, facts);
    struct contest contest;
    contest_open(&contest, &bench, &call);
    run_trials(&contest);
    struct verdict verdict = judge(&contest);
    contest_destroy(&contest);
    memory_free((void *)call.counts);
    bench_destroy(&bench);
    vector_free(&hosts);
    return verdict;
}

const struct verdict *automatic_choose(const struct coll *coll, enum coll_operation operation,
                                       const struct coll_args *args, const struct call_facts *facts)
{
    struct automatic *automatic = &coll->call->endpoint->comm->world->collectives->automatic;
    uint64_t kind = kind_of(coll, operation, args, facts);
    struct verdict *verdict = map_get(&automatic->by_kind, kind);
    /* Should two kinds ever share a key, the winner must still be able to serve. */
    if (verdict && algorithm_serves(verdict->algorithm, operation) &&
        !facts_lack(facts, verdict->algorithm->needs))
        return verdict;
    verdict = memory_allocate(sizeof *verdict);
    *verdict = hold_contest(coll, operation, args, facts);
    map_set(&automatic->by_kind, kind, verdict);
    vector_push(&automatic->verdicts, verdict);
    return verdict;
}

void automatic_describe(const struct automatic *automatic, struct findings *findings)
{
    enum { MOST_LINES = 8 };
    static const struct column columns[] = {{"verdict", "Verdict", .is_text = true}};
    size_t count = automatic->verdicts.count;
    struct table *table = FINDINGS_TABLE(findings, "automatic", "Automatic choices",
                                         "One for each kind of call.", columns);
    for (size_t i = 0; i < count; i++) {
        const char *text = automatic->verdicts.items[i]->text;
        table_text(table, text);
        if (i < MOST_LINES)
            findings_line(findings, "Automatic %s.", text);
    }
    if (count > MOST_LINES)
        findings_line(findings, "A -report lists all %zu automatic choices.", count);
}

void automatic_destroy(struct automatic *automatic)
{
    vector_each (verdict, &automatic->verdicts) {
        memory_free((*verdict)->text);
        memory_free(*verdict);
    }
    vector_free(&automatic->verdicts);
    map_destroy(&automatic->by_kind);
}
