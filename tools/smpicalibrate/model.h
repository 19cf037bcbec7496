/* The parameters of docs/model.md that best explain the measurements. */
#pragma once

#include "base/size_table.h"
#include "measurements.h"

/* Of a transfer, since a factor must be positive. */
#define LEAST_LATENCY 1e-12
#define LEAST_TIME_PER_BYTE 1e-15

enum reach { WITHIN_NODE, BETWEEN_NODES, REACHES };

struct link_fit {
    const struct measurements *measurements; /* null if there are none */
    struct size_table transfer;              /* its time, by size with the envelope */
    double latency, bandwidth;               /* of the shortest messages, and of the longest */
};

struct model {
    double eager_below, detached_below;
    struct size_table overheads[EXPERIMENTS]; /* none for PING_PONG */
    struct link_fit links[REACHES];
};

/* The links' measurements are set, at least one of them, and the rest is zeros. */
void model_fit(struct model *model);
/* Those that give the thresholds and overheads, which all the links share. */
const struct measurements *model_main_measurements(const struct model *model);
/* Half a round trip. */
double model_ping_pong(const struct model *model, enum reach reach, double bytes);

/* Over the measured sizes, relative to their times. */
struct fit_errors {
    double median, worst;
};

double model_error_at(const struct model *model, enum reach reach,
                      const struct measured_size *size);
struct fit_errors model_errors(const struct model *model, enum reach reach);
