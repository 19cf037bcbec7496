#include "smpi/api/sampling.h"

#include "base/named.h"
#include "base/text.h"
#include "smpi/api/call.h"

#include <string.h>

/* The real times of one loop's turns. */
struct statistics {
    int count;
    double mean, squared_deviations;
};

/* One run of a loop. Meanwhile the rank counts as being inside a call, so nothing else times it. */
struct maquette_sampling {
    struct rank *rank;
    struct statistics *statistics;
    int most;
    double threshold;
    double start_date, seconds;
    bool is_in_turn;
};

static const char loop_name[] = "a sampled loop";

bool sampling_is_under_way(const struct rank *rank)
{
    return rank->call_name == loop_name;
}

void sampling_refuse_call(struct rank *rank, const char *outer_name)
{
    if (outer_name == loop_name)
        rank_fail(rank, EXIT_RUN_FAILED,
                  "makes this call inside a sampled loop, most of whose turns are skipped\n"
                  "  hint: sample only the loops that compute");
}

static bool is_known(const struct maquette_sampling *sampling)
{
    const struct statistics *times = sampling->statistics;
    double allowed = sampling->threshold * times->mean;
    return times->count >= max_int64(sampling->most, 1) ||
           (sampling->threshold >= 0 && times->count >= 2 &&
            times->squared_deviations / times->count < allowed * allowed);
}

/* A loop inside a timed turn, a callback or a thread is not sampled: its sampling has no rank. */
struct maquette_sampling *maquette_sample_begin(const char *file, int line, const char *tag,
                                                int is_global, int most, double threshold)
{
    static struct maquette_sampling unsampled;
    struct rank *rank = call_begin_query(loop_name).rank;
    if (!process_on_main_thread || rank->call_name)
        return &unsampled;
    rank_end_burst(rank);
    rank->call_name = loop_name;
    /* Or a clock that is read in a turn would pay, and let other ranks run. */
    if (rank->cpu && rank->owed_work > 0) {
        rank_settle(rank);
        process_make_resident(&rank->process);
    }
    char *name = text_format("%d %d %zu %s%s", is_global ? -1 : rank->process.index, line,
                             strlen(file), file, tag ? tag : "");
    struct maquette_sampling sampling = {
        rank, named_record(&job_of(rank)->samples, name, sizeof(struct statistics)), most,
        threshold, rank->world->sim.now};
    memory_free(name);
    return memory_duplicate(&sampling, sizeof sampling);
}

static void end_turn(struct maquette_sampling *sampling)
{
    struct world *world = sampling->rank->world;
    if (!sampling->is_in_turn)
        return;
    double seconds = teams_stop_stopwatch(sampling->rank);
    if (world->sim.now != sampling->start_date)
        rank_fail(sampling->rank, EXIT_RUN_FAILED, "has slept, which a sampled loop may not do");
    struct statistics *times = sampling->statistics;
    double deviation = seconds - times->mean;
    times->mean += deviation / ++times->count;
    times->squared_deviations += deviation * (seconds - times->mean);
    sampling->seconds += seconds;
    sampling->is_in_turn = false;
}

int maquette_sample_turn(struct maquette_sampling *sampling)
{
    if (!sampling->rank)
        return true;
    end_turn(sampling);
    sampling->is_in_turn = !is_known(sampling);
    if (sampling->is_in_turn)
        stopwatch_start(&sampling->rank->world->stopwatch);
    return sampling->is_in_turn;
}

void maquette_sample_skip(struct maquette_sampling *sampling, size_t turns)
{
    sampling->seconds += sampling->statistics->mean * (double)turns;
}

void maquette_sample_end(struct maquette_sampling **sampling)
{
    struct rank *rank = (*sampling)->rank;
    if (!rank)
        return;
    end_turn(*sampling);
    if (!rank->is_unmeasured)
        rank_owe_real_time(rank, (*sampling)->seconds);
    memory_free(*sampling);
    rank->call_name = NULL;
    rank_start_burst(rank);
}
