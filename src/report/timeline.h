/* What bands of ranks were doing, and when. Its size is fixed: as a run gets longer, so do its
 * steps. */
#pragma once

#include "report/bands.h"
#include "report/tally.h"

enum { TIMELINE_STEPS = 512 };

/* The changes, within one step, in the number of ranks that have some activity. The time spent
 * before a date d is the sum over the earlier steps of d * count - moment. */
struct step_changes {
    double count, moment;
};

struct timeline {
    struct bands bands;
    double steps_per_second;
    struct step_changes (*steps)[ACTIVITIES]; /* step after step, and in each, band after band */
    int ranks;                                /* set these three before drawing */
    enum activity last;                       /* any later one is left out */
    double end;
};

void timeline_init(struct timeline *timeline, int ranks);
/* O(1), however long the time. */
void timeline_add(struct timeline *timeline, int rank, enum activity activity, double from,
                  double to);
void timeline_draw(FILE *page, const void *subject);
