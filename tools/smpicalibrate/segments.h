/* Fits straight segments to points. The loss is the sum of absolute errors, so that a stray point
 * pulls little, and dynamic programming finds the best breaks. O(points³). */
#pragma once

#include "base/size_table.h"

struct fit_point {
    double x, y;
    double tolerance; /* the error in y that is only noise; positive */
};

/* The points ascend in x, from 0 up. No constant or slope is negative. A row's threshold is halfway
 * between the points on either side of its break, rounded down, and the first is 0. */
struct size_table fit_segments(const struct fit_point *points, size_t count);
