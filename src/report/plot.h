/* Curves, as an SVG figure in a page of html.h. Pointing at a series or at its name fades the
 * others, a click on its name hides it, and each point tells its values. */
#pragma once

#include "report/html.h"

struct plot_axis {
    const char *title;
    enum quantity unit;
    bool is_log; /* otherwise it includes zero */
    /* For values that are no numbers: value i, from 0, is shown as names[i]. */
    const char *const *names;
    size_t name_count;
    /* If given, names[i] stands for the number places[i] instead. The names then mark the axis,
     * unless they would crowd it. */
    const double *places;
};

/* One that is not finite, or not positive on a log axis, leaves a gap. */
struct plot_point {
    double x, y;
};

enum plot_style {
    PLOT_MARKED_LINE, /* through the points, in their order */
    PLOT_POINTS,
    PLOT_LINE,
    PLOT_GUIDE, /* grey and dashed, such as an ideal speed-up */
};

struct plot_series {
    const char *name; /* null keeps it out of the legend */
    const struct plot_point *points;
    size_t count;
    enum plot_style style;
};

struct plot {
    const char *title; /* may be null */
    struct plot_axis x, y;
    const struct plot_series *series; /* forty in a row look different */
    size_t count;
};

void plot_write(FILE *page, const struct plot *plot);
