/* The scale of one side of a drawing, with round values to mark on it. */
#pragma once

#include "base/util.h"

enum { AXIS_MAX_TICKS = 16 };

struct axis {
    double low, high;
    bool is_log;
    int tick_count;
    double ticks[AXIS_MAX_TICKS];
};

/* Shows at least the finite values from low to high, which are positive on a log scale. With
 * `in_twos`, ticks are powers of two or multiples of one. */
struct axis axis_covering(double low, double high, bool is_log, bool in_twos);
/* From 0 at its low end to 1 at its high end. */
double axis_position(const struct axis *axis, double value);
