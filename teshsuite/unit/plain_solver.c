#include "plain_solver.h"

#include <math.h>
#include <string.h>

struct filling {
    double left[MAX_PLAIN_LINKS], level[MAX_PLAIN_LINKS];
};

static bool is_growing(const struct plain_flow *flow)
{
    return flow->is_active && !flow->is_fixed;
}

/* The level at which this flow would stop, if no other stopped first. */
static double stopping_level(const struct plain_flow *flow, const struct filling *filling)
{
    double level = flow->cap * flow->penalty;
    for (int hop = 0; hop < flow->hops; hop++)
        level = fmin(level, filling->level[flow->links[hop]]);
    return level;
}

/* Fixes the flows that stop first. False when none is left. */
static bool fix_lowest(struct plain_flow *flows, size_t count, struct filling *filling)
{
    double demand[MAX_PLAIN_LINKS] = {0};
    for (const struct plain_flow *flow = flows; flow < flows + count; flow++)
        for (int hop = 0; is_growing(flow) && hop < flow->hops; hop++)
            demand[flow->links[hop]] += flow->weights[hop] / flow->penalty;
    for (int link = 0; link < MAX_PLAIN_LINKS; link++)
        filling->level[link] = demand[link] > 0 ? filling->left[link] / demand[link] : INFINITY;

    double lowest = INFINITY;
    for (const struct plain_flow *flow = flows; flow < flows + count; flow++)
        if (is_growing(flow))
            lowest = fmin(lowest, stopping_level(flow, filling));
    for (struct plain_flow *flow = flows; flow < flows + count; flow++) {
        if (!is_growing(flow) || stopping_level(flow, filling) > lowest)
            continue;
        flow->is_fixed = true;
        flow->rate = lowest / flow->penalty;
        for (int hop = 0; hop < flow->hops; hop++)
            filling->left[flow->links[hop]] -= flow->weights[hop] * flow->rate;
    }
    return lowest < INFINITY;
}

static double next_date(const struct plain_flow *flow, double now)
{
    if (flow->is_active)
        return now + flow->left / flow->rate;
    return flow->end > 0 ? INFINITY : flow->start;
}

void plain_simulate(struct plain_flow *flows, size_t count,
                    const double capacities[MAX_PLAIN_LINKS])
{
    for (double now = 0;;) {
        struct plain_flow *first = flows;
        for (struct plain_flow *flow = flows; flow < flows + count; flow++)
            if (next_date(flow, now) < next_date(first, now))
                first = flow;
        double then = next_date(first, now);
        if (then == INFINITY)
            return;
        for (struct plain_flow *flow = flows; flow < flows + count; flow++) {
            flow->left -= flow->is_active ? flow->rate * (then - now) : 0;
            flow->is_fixed = false;
        }
        now = then;
        first->end = first->is_active ? now : 0;
        first->left = first->bytes;
        first->is_active = !first->is_active;

        struct filling filling;
        memcpy(filling.left, capacities, sizeof filling.left);
        while (fix_lowest(flows, count, &filling))
            continue;
    }
}
