#include "kernel/workshare.h"

static void update_clock(struct workshare *share)
{
    /* Starting again from zero keeps the clock's rounding error small. */
    double elapsed = share->sim->now - share->clock_date;
    share->clock = workshare_jobs(share) > 0 ? share->clock + share->rate * elapsed : 0;
    share->clock_date = share->sim->now;
}

static double first_finish_date(const struct workshare *share)
{
    return share->clock_date + (heap_first(&share->jobs).key - share->clock) / share->rate;
}

static void reschedule(struct workshare *share)
{
    if (workshare_jobs(share) > 0)
        event_schedule(&share->sim->events, &share->due, first_finish_date(share));
    else
        event_cancel(&share->sim->events, &share->due);
}

static void finish_first_job(struct event *due)
{
    struct workshare *share = CONTAINER_OF(due, struct workshare, due);
    struct heap_node *job = heap_first(&share->jobs).node;
    workshare_remove(share, job);
    share->finish(share, job);
}

void workshare_init(struct workshare *share, struct sim *sim,
                    void (*finish)(struct workshare *share, struct heap_node *job))
{
    *share = (struct workshare){.sim = sim, .due.fire = finish_first_job, .finish = finish};
}

void workshare_destroy(struct workshare *share)
{
    heap_destroy(&share->jobs);
}

void workshare_set_rate(struct workshare *share, double rate)
{
    update_clock(share);
    share->rate = rate;
    reschedule(share);
}

void workshare_add(struct workshare *share, struct heap_node *job, double work)
{
    update_clock(share);
    heap_insert(&share->jobs, job, share->clock + work);
    if (heap_first(&share->jobs).node == job)
        reschedule(share);
}

double workshare_remove(struct workshare *share, struct heap_node *job)
{
    update_clock(share);
    double left = max_double(heap_key(&share->jobs, job) - share->clock, 0);
    bool was_first = heap_first(&share->jobs).node == job;
    heap_remove(&share->jobs, job);
    if (was_first)
        reschedule(share);
    return left;
}
