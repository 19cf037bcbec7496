/* Jobs that all advance at one common rate, such as the computations of a host or the flows held
 * back by one link.
 *
 * A virtual clock counts the work that each job has received, and jobs are ordered by the reading
 * at which they finish. Changing the rate is thus O(1), and adding or removing a job O(log n). */
#pragma once

#include "kernel/sim.h"

struct workshare {
    struct sim *sim;
    struct heap jobs;
    double rate, clock, clock_date;
    struct event due;
    /* Told of each job that is done, which has left by then. May change the share. */
    void (*finish)(struct workshare *share, struct heap_node *job);
};

void workshare_init(struct workshare *share, struct sim *sim,
                    void (*finish)(struct workshare *share, struct heap_node *job));
void workshare_destroy(struct workshare *share);

/* The rate must be positive before a job is added. */
void workshare_set_rate(struct workshare *share, double rate);
void workshare_add(struct workshare *share, struct heap_node *job, double work);
/* Returns the work that was left. */
double workshare_remove(struct workshare *share, struct heap_node *job);

static inline size_t workshare_jobs(const struct workshare *share)
{
    return heap_size(&share->jobs);
}
