/* A drawing has a bounded number of rows, so each stands for a band of consecutive ranks. */
#pragma once

#include "base/util.h"

#include <stdio.h>

struct bands {
    int ranks; /* those that the run began with; any spawned later share one more band */
    int shift, count;
};

static inline struct bands bands_for(int ranks, int most)
{
    struct bands bands = {ranks, 0, ranks};
    while (bands.count > most)
        bands.count = ((ranks - 1) >> ++bands.shift) + 1;
    return bands;
}

static inline int band_of(const struct bands *bands, int rank)
{
    return rank < bands->ranks ? rank >> bands->shift : bands->count;
}

/* The first rank of a band, which may be one past the last band. */
static inline int band_start(const struct bands *bands, int band)
{
    return (int)min_int64((int64_t)band << bands->shift, bands->ranks);
}

/* Once the run is over, with `ranks` in all. */
static inline int bands_in_use(const struct bands *bands, int ranks)
{
    return bands->count + (ranks > bands->ranks);
}

static inline int band_size(const struct bands *bands, int band, int ranks)
{
    return (band == bands->count ? ranks : band_start(bands, band + 1)) - band_start(bands, band);
}

/* "rank 3" or "ranks 64–127" */
static inline void band_put_name(FILE *page, const struct bands *bands, int band, int ranks)
{
    int first = band_start(bands, band);
    int size = band_size(bands, band, ranks);
    fprintf(page, size == 1 ? "rank %d" : "ranks %d–%d", first, first + size - 1);
}
