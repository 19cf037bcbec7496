/* When many flows are held by one link, touching each of them at every change would be quadratic.
 * They then travel as a convoy: one demand on that link, and one virtual clock for their ends.
 *
 * A member's other links must not be full. There it is booked at the convoy's ceiling, a level
 * above the true one, so they need not hear of changes below it. A link that runs out of room
 * releases the members that cross it; a level that leaves the convoy's range disbands it. The range
 * is a constant factor wide, so disbanding costs O(1) per change, amortised. */
#pragma once

#include "kernel/flow.h"

enum { CONVOY_MIN_FLOWS = 12 };

struct convoy {
    struct workshare members; /* their rate is the link's level */
    struct link *link;
    double weight, ceiling;
};

static inline bool link_has_convoy(const struct link *link)
{
    return link->convoy && workshare_jobs(&link->convoy->members) > 0;
}

/* Takes in those of a freshly solved link's users that can join. */
void convoy_recruit(struct sharing *sharing, struct link *link);
/* Moves the members to the link's new level. If it is out of range, releases them all instead and
 * returns false: the link must then be solved again. */
bool convoy_follow_level(struct convoy *convoy);
/* Makes a member an ordinary flow again. */
void convoy_release(struct flow *flow);
void convoy_destroy(struct convoy *convoy);
