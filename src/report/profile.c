#include "report/profile.h"

#include "report/timeline.h"

struct times {
    double of[ACTIVITIES];
};

typedef VECTOR(struct times) times_list;

struct algorithm_use {
    const char *operation, *algorithm;
    double calls, seconds;
    int64_t fewest_bytes, most_bytes;
    int fewest_ranks, most_ranks;
};

struct profile {
    struct listener listener;
    const struct stream *stream;
    struct timeline timeline;
    times_list by_rank, by_site;
    VECTOR(struct algorithm_use) algorithms;
    double whole; /* the time of all the ranks together */
};

#define IN_CALL_COLUMNS                                                                            \
    {"calls", "Calls"}, {"communicating", "Communicating", QUANTITY_SECONDS},                      \
        {"waiting", "Waiting", QUANTITY_SECONDS}, TOTAL_COLUMNS
#define SUMMED "Summed over the ranks; a share is of all their time."

static inline double *times_at(times_list *list, size_t index)
{
    while (UNLIKELY(list->count <= index))
        vector_push(list, (struct times){0});
    return list->items[index].of;
}

static void hear_stint(struct listener *listener, const struct stint *stint, double to,
                       double communicating)
{
    struct profile *self = CONTAINER_OF(listener, struct profile, listener);
    double *of_rank = times_at(&self->by_rank, (size_t)stint->rank);
    double *of_site = times_at(&self->by_site, stint->site->number);
    /* A call mostly waits first. */
    enum activity first = stint->kind == STINT_IN_CALL  ? WAITING
                          : stint->kind == STINT_ASLEEP ? SLEEPING
                                                        : COMPUTING;
    double turn = max_double(to - communicating, stint->from);
    of_rank[first] += turn - stint->from;
    of_site[first] += turn - stint->from;
    of_rank[COMMUNICATING] += to - turn;
    of_site[COMMUNICATING] += to - turn;
    timeline_add(&self->timeline, stint->rank, first, stint->from, turn);
    timeline_add(&self->timeline, stint->rank, COMMUNICATING, turn, to);
}

static struct algorithm_use *use_of(struct profile *self, const struct collective_part *part)
{
    vector_each (use, &self->algorithms)
        if (use->algorithm == part->algorithm && use->operation == part->operation)
            return use;
    vector_push(&self->algorithms,
                (struct algorithm_use){part->operation, part->algorithm, .fewest_bytes = INT64_MAX,
                                       .fewest_ranks = INT32_MAX});
    return &vector_last(&self->algorithms);
}

static void hear_collective(struct listener *listener, const struct collective_part *part)
{
    struct profile *self = CONTAINER_OF(listener, struct profile, listener);
    struct algorithm_use *use = use_of(self, part);
    use->seconds += self->stream->sim->now - part->from;
    if (!part->is_first)
        return;
    use->calls++;
    use->fewest_bytes = min_int64(use->fewest_bytes, part->bytes);
    use->most_bytes = max_int64(use->most_bytes, part->bytes);
    use->fewest_ranks = (int)min_int64(use->fewest_ranks, part->size);
    use->most_ranks = (int)max_int64(use->most_ranks, part->size);
}

static void describe_ranks(struct profile *self, struct findings *findings)
{
    static const struct column columns[] = {
        {"computing"}, {"communicating"}, {"waiting"}, {"sleeping"}};
    size_t ranks = self->stream->ranks.count;
    char *note = text_copy("What the ranks do, and when.");
    if (self->timeline.bands.shift > 0)
        text_append(&note, " A row stands for %d ranks.", 1 << self->timeline.bands.shift);
    struct table *table = FINDINGS_TABLE(findings, "by_rank", "Timeline", note, columns);
    self->timeline.ranks = (int)ranks;
    self->timeline.last = WAITING;
    self->timeline.end = self->stream->sim->now;
    table->draw = timeline_draw;
    table->subject = &self->timeline;

    size_t busiest = 0;
    double computing = 0;
    for (size_t rank = 0; rank < ranks; rank++) {
        const double *times = times_at(&self->by_rank, rank);
        for (int i = 0; i < ACTIVITIES; i++) {
            table_number(table, times[i]);
            self->whole += times[i];
        }
        computing += times[COMPUTING];
        if (times[SLEEPING] > 0)
            self->timeline.last = SLEEPING;
        if (times[COMPUTING] > self->by_rank.items[busiest].of[COMPUTING])
            busiest = rank;
    }
    double most = times_at(&self->by_rank, busiest)[COMPUTING];
    if (ranks > 1 && most > 0)
        text_append(&note, " Rank %zu computes most: %s, or %.3g times the mean.", busiest,
                    quantity_text(most, QUANTITY_SECONDS).text, most * (double)ranks / computing);
    table->note = note;
}

static void add_in_call(const struct profile *self, struct table *table, const struct site *site,
                        const double *times, double outside)
{
    table_number(table, (double)site->visits);
    table_number(table, times[COMMUNICATING]);
    table_number(table, times[WAITING]);
    table_total(table, outside + times[COMMUNICATING] + times[WAITING], self->whole);
}

static void describe_sites(struct profile *self, struct findings *findings)
{
    static const struct column call_columns[] = {{"call", "Call", .is_text = true},
                                                 IN_CALL_COLUMNS};
    static const struct column site_columns[] = {
        SITE_COLUMNS, {"computing_before", "Computing before", QUANTITY_SECONDS}, IN_CALL_COLUMNS};
    struct table *calls = FINDINGS_TABLE(findings, "calls", "Time by call", SUMMED, call_columns);
    struct table *sites = FINDINGS_TABLE(
        findings, "sites", "Time by call site",
        "A site's time includes the computation that leads to it. " SUMMED, site_columns);
    vector_each (site, &self->stream->sites) {
        const double *times = times_at(&self->by_site, (*site)->number);
        if ((*site)->is_mpi) {
            table_text(calls, (*site)->call);
            add_in_call(self, calls, *site, times, 0);
        }
        if ((*site)->is_mpi || times[COMPUTING] + times[SLEEPING] > 0) {
            table_site(sites, *site);
            table_number(sites, times[COMPUTING]);
            add_in_call(self, sites, *site, times, times[COMPUTING] + times[SLEEPING]);
        }
    }
    table_rank_totals(calls, SIZE_MAX);
    table_rank_totals(sites, SIZE_MAX);
}

static void describe_algorithms(const struct profile *self, struct findings *findings)
{
    static const struct column columns[] = {
        {"operation", "Operation", .is_text = true},
        {"algorithm", "Algorithm", .is_text = true},
        {"calls", "Calls"},
        {"fewest_ranks", "Ranks, from"},
        {"most_ranks", "to"},
        {"fewest_bytes", "Bytes, from", QUANTITY_BYTES},
        {"most_bytes", "to", QUANTITY_BYTES},
        TOTAL_COLUMNS,
    };
    struct table *table =
        FINDINGS_TABLE(findings, "algorithms", "Algorithms of the collectives",
                       "A call counts once, and its time is summed over its ranks.", columns);
    vector_each (use, &self->algorithms) {
        if (use->calls == 0) /* the run ended in its first */
            continue;
        table_text(table, use->operation);
        table_text(table, use->algorithm);
        table_number(table, use->calls);
        table_number(table, use->fewest_ranks);
        table_number(table, use->most_ranks);
        table_number(table, (double)use->fewest_bytes);
        table_number(table, (double)use->most_bytes);
        table_total(table, use->seconds, self->whole);
    }
    table_rank(table, table->width - 2, SIZE_MAX);
}

static bool finish(struct listener *listener, struct findings *findings, struct diag *diag)
{
    (void)diag;
    struct profile *self = CONTAINER_OF(listener, struct profile, listener);
    describe_ranks(self, findings);
    describe_sites(self, findings);
    describe_algorithms(self, findings);
    return true;
}

struct listener *profile_create(struct stream *stream)
{
    struct profile *self = memory_zeroed(1, sizeof *self);
    self->listener =
        (struct listener){.ended = hear_stint, .left = hear_collective, .finish = finish};
    self->stream = stream;
    timeline_init(&self->timeline, stream->first_ranks);
    return &self->listener;
}
