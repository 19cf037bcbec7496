/* OpenMP teams. A rank has one real thread, so the work inside a parallel region is divided by the
 * team's threads, or by the rank's even share of its host's cores if that is less. */
#pragma once

#include "base/map.h"

struct rank;

struct teams {
    int default_threads, most_allowed; /* 0 when teams are real */
    bool has_ample_cores;              /* the platform is made to fit the run, teams included */
    bool is_used;
    double banked;            /* seconds of the running burst, divided already */
    struct map ranks_on_host; /* a count, in place of a pointer */
    int ranks_counted;
    int largest; /* of the teams so far */
    bool lacked_cores;
};

/* From now on the rank's work is done by that many threads; 0 is the default number. `is_timed`
 * says that the world's stopwatch is running for it. */
void teams_set(struct rank *rank, int threads, bool is_timed);
/* The part of some work that each core of the rank's present team does. The energy of the other
 * cores is charged at once. Seconds are the real machine's. */
double teams_spread_flops(const struct rank *rank, double flops);
double teams_spread_seconds(const struct rank *rank, double seconds);
/* Stops the world's stopwatch. Returns its seconds, each part spread over the team that it had. */
double teams_stop_stopwatch(struct rank *rank);
