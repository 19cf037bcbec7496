/* Results seen along one variable. A curve is the points that differ by that variable alone. */
#pragma once

#include "report/plot.h"
#include "sweep.h"

struct curve {
    struct sweep_point **points; /* by rising place */
    size_t count;
};

struct curves {
    size_t variable;
    struct plot_axis axis;
    double *places; /* of each value on the axis */
    VECTOR(struct curve) list;
    point_list points;
};

/* Of the points that are done. O(n log n). */
struct curves curves_along(const struct sweep *sweep, const struct variable *variable);
void curves_destroy(struct curves *curves);

static inline double curves_place(const struct curves *curves, const struct sweep_point *point)
{
    return curves->places[point->values[curves->variable]->position];
}

/* Null if all its points have failed. */
const struct sweep_point *curve_first_success(const struct curve *curve);

/* Sets each point's speed-up and efficiency, against the fewest ranks that succeeded. */
void sweep_compare_ranks(const struct sweep *sweep);
