/* The flow model at its plainest, as the oracle of the incremental one: at every event, the whole
 * max-min problem is solved again by progressive filling. It shares no code with the kernel. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

enum { MAX_PLAIN_LINKS = 256, MAX_PLAIN_HOPS = 20 };

struct plain_flow {
    double start, bytes, cap, penalty;
    int hops;
    int links[MAX_PLAIN_HOPS];
    double weights[MAX_PLAIN_HOPS];
    double end; /* the result */

    double left, rate;
    bool is_active, is_fixed;
};

void plain_simulate(struct plain_flow *flows, size_t count,
                    const double capacities[MAX_PLAIN_LINKS]);
