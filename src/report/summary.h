/* The last lines of a run, on standard error. They hold no real time, so that runs can be
 * compared. */
#pragma once

#include "base/config.h"

struct summary {
    const struct config *config;
    const char *platform; /* null for the built-in one */
    int ranks, hosts;
    double real_speed; /* 0 if the run had no use for it */
    double simulated_time;
};

void summary_print(const struct summary *summary);
