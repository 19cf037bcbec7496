#include "smpi/core/teams.h"

#include "smpi/core/timing.h"

static uintptr_t ranks_on(const struct teams *teams, int host)
{
    return (uintptr_t)map_get(&teams->ranks_on_host, (uint64_t)host);
}

static double cores_for(const struct rank *rank)
{
    struct world *world = rank->world;
    struct teams *teams = &world->teams;
    for (; teams->ranks_counted < world->size; teams->ranks_counted++) {
        int host = world->ranks[teams->ranks_counted].host;
        map_set(&teams->ranks_on_host, (uint64_t)host, (void *)(ranks_on(teams, host) + 1));
    }
    /* Ranks that outnumber the cores share them as serial ones do. */
    return max_double(rank->host_kind->cores / (double)ranks_on(teams, rank->host), 1);
}

double teams_spread_flops(const struct rank *rank, double flops)
{
    double share = flops / (1.0 + rank->extra_cores);
    if (share < flops && rank->host_kind->wattages)
        host_add_load(conditions_host(&rank->world->conditions, rank->host), flops - share);
    return share;
}

double teams_spread_seconds(const struct rank *rank, double seconds)
{
    if (LIKELY(rank->extra_cores == 0))
        return seconds;
    double speed = world_real_speed(rank->world);
    return teams_spread_flops(rank, seconds * speed) / speed;
}

double teams_stop_stopwatch(struct rank *rank)
{
    struct teams *teams = &rank->world->teams;
    double seconds =
        teams->banked + teams_spread_seconds(rank, stopwatch_stop(&rank->world->stopwatch));
    teams->banked = 0;
    return seconds;
}

void teams_set(struct rank *rank, int threads, bool is_timed)
{
    struct world *world = rank->world;
    struct teams *teams = &world->teams;
    if (!teams->default_threads)
        return;
    teams->is_used = true;
    threads = (int)min_int64(threads ? threads : teams->default_threads, teams->most_allowed);
    double cores = threads == 1 || teams->has_ample_cores ? threads : cores_for(rank);
    teams->largest = (int)max_int64(teams->largest, threads);
    teams->lacked_cores |= cores < threads;
    float extra_cores = (float)min_double(cores, threads) - 1;
    /* The burst goes on, or the threshold would drop each of many short regions. */
    if (extra_cores != rank->extra_cores && is_timed) {
        teams->banked = teams_stop_stopwatch(rank);
        stopwatch_start(&world->stopwatch);
    }
    rank->extra_cores = extra_cores;
}
