/* How a speed, a bandwidth, a latency or a state changes with time. docs/platform-format.md has the
 * syntax. */
#pragma once

#include "base/diag.h"
#include "base/vector.h"

#include <stdio.h>

enum profile_kind {
    PROFILE_STATE,
    PROFILE_SPEED,
    PROFILE_BANDWIDTH,
    PROFILE_LATENCY,
    PROFILE_KINDS
};

enum law { LAW_FIXED, LAW_UNIFORM, LAW_NORMAL, LAW_EXPONENTIAL };

struct draw {
    enum law law;
    double first, second;
};

struct profile_step {
    struct draw time, value;
};

struct time_profile {
    VECTOR(struct profile_step) steps;
    bool is_stochastic; /* a step's time is then a delay, not a date */
    bool loops;
    double pause; /* between the last step and the start of the next round */
};

/* Fills zeroed memory. `where` is the line before the first. A positive `period` is as a line
 * PERIODICITY. Destroy the profile either way. */
bool time_profile_read(struct time_profile *profile, enum profile_kind kind, double period,
                       FILE *file, struct place where, struct diag *diag);
void time_profile_destroy(struct time_profile *profile);

/* Set `profile` and any `seed`, and zero the rest. */
struct profile_cursor {
    const struct time_profile *profile;
    uint64_t seed;
    size_t next_step;
    double round_start;
    double date, value; /* of the change that it stands at */
};

/* Moves to the next change. False if there is none. */
bool time_profile_advance(struct profile_cursor *cursor);
