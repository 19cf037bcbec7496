/* What tools/calibration/measure.c has written, with the samples of each size summed up. */
#pragma once

#include "base/diag.h"
#include "base/vector.h"

enum experiment { PING_PONG, SEND, ISEND, RECEIVE, EXPERIMENTS };
enum { MOST_MEASURED_SIZES = 600 };

struct measured_size {
    double bytes;
    double seconds[EXPERIMENTS]; /* medians; 0 for what was not measured */
    double uncertainty;          /* of the ping-pong's median, relative to it */
};

struct measurements {
    const char *path;
    double nodes, cores, speed, rendezvous;
    VECTOR(struct measured_size) sizes; /* ascending; at least two */
};

bool measurements_read(struct measurements *measurements, const char *path, struct diag *diag);
/* Between two sizes it is interpolated; beyond all, it is that of the nearest. */
double measured_ping_pong(const struct measurements *measurements, double bytes);

/* Sorts them. There must be some. */
double median_of(double *values, size_t count);
