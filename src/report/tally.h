/* Where the ranks' time goes, cheaply enough to be counted in every run.
 *
 * Outside MPI, a rank is computing or sleeping. Inside, it is communicating while a message that it
 * receives, or that it must see received, is under way; otherwise it is waiting. */
#pragma once

#include "report/findings.h"

enum activity { COMPUTING, COMMUNICATING, WAITING, SLEEPING, ACTIVITIES };

extern const char *const activity_names[ACTIVITIES];
/* Stands for the call of a rank that sleeps. */
extern const char tally_asleep[];

/* One rank's. */
struct time_sheet {
    const char *call; /* in which it has been since that date; null outside any */
    double since;
    double busy; /* the time since then with something under way, less the present date if it is */
    int under_way;
    float seen_polls; /* the part of the delay that it owes which is really polls */
};

enum { TALLY_SLOT_BITS = 11 }; /* room for twice as many as MPI has functions */

/* All zeros is empty. */
struct tally {
    double computing, communicating, sleeping;
    struct call_total {
        const char *call; /* compared by address */
        double seconds;
    } calls[1 << TALLY_SLOT_BITS];
};

static inline void sheet_begin_transfer(struct time_sheet *sheet, double now)
{
    if (sheet->under_way++ == 0)
        sheet->busy -= now;
}

static inline void sheet_end_transfer(struct time_sheet *sheet, double now)
{
    if (--sheet->under_way == 0)
        sheet->busy += now;
}

struct call_total *tally_find(struct tally *tally, const char *call) RARELY_CALLED;

/* The rank goes on to another call, or to none. Returns how long it has just communicated. */
static ALWAYS_INLINE double tally_switch(struct tally *tally, struct time_sheet *sheet,
                                         const char *call, double now)
{
    const char *previous = sheet->call;
    double seconds = now - sheet->since;
    sheet->call = call;
    if (seconds <= 0)
        return 0;
    double busy = sheet->busy;
    sheet->since = now;
    sheet->busy = 0;
    if (sheet->under_way > 0) {
        busy += now;
        sheet->busy = -now;
    }
    if (!previous || previous == tally_asleep) {
        *(previous ? &tally->sleeping : &tally->computing) += seconds;
        return 0;
    }
    struct call_total *total = &tally->calls[(uintptr_t)previous / 4 % LENGTH(tally->calls)];
    if (UNLIKELY(total->call != previous))
        total = tally_find(tally, previous);
    total->seconds += seconds;
    tally->communicating += busy;
    return busy;
}

/* Adds the lines on the split of the time and on the dearest calls. */
void tally_describe(const struct tally *tally, int ranks, struct findings *findings);
