#include "kernel/water_level.h"

#include "kernel/convoy.h"

/* Lists one demand per user, in the same order, then one for the convoy. Returns their number. */
static size_t gather_demands(struct sharing *sharing, struct link *link)
{
    vector_reserve(&sharing->demands, link->listed + 1);
    struct demand *demands = sharing->demands.items;
    /* If the level must fall, no other limit of the flows that it holds can matter. */
    bool falls = link->excess > 0;
    uint32_t count = 0;
    for (uint32_t i = 0; i < link->listed; i++) {
        struct link_user user = link->users[i];
        if (link_user_is_stale(&user))
            continue;
        struct flow *flow = user.flow;
        if (UNLIKELY(flow->in_convoy))
            convoy_release(flow); /* this link needs its true rate, not what it had reserved */
        struct demand *demand = &demands[count];
        link->users[count++] = user;
        *demand =
            (struct demand){user.weight * flow->inverse_penalty, flow->level, flow->bottleneck};
        if (flow->bottleneck == link)
            demand->limit = falls ? INFINITY : flow_limit(flow, link, &demand->limiter);
    }
    link->listed = count;
    sharing->flow_visits += count;
    if (link_has_convoy(link))
        demands[count++] = (struct demand){link->convoy->weight, link->convoy->ceiling, NULL};
    return count;
}

/* Sets the link's level, excess and slack for these demands. */
static void pour(struct link *link, const struct demand *demands, size_t count, double tolerance)
{
    /* Each pass serves in full the demands under the last level, and shares what is left among the
     * others. That is Newton's method on a concave load: from any guess, the first step lands at or
     * under the answer, and the others rise until no further demand is served. */
    double level = link->level < INFINITY ? link->level : 0;
    for (size_t served_before = SIZE_MAX;;) {
        bool is_guess = served_before == SIZE_MAX;
        size_t served = 0;
        double left = link->capacity;
        double weight = 0;
        for (size_t i = 0; i < count; i++) {
            bool is_served = demands[i].limit <= level;
            served += is_served;
            left -= is_served ? demands[i].weight * demands[i].limit : 0;
            weight += is_served ? 0 : demands[i].weight;
        }
        link->slack = link->capacity * ROUNDING_SLACK;
        if (served == count && (left >= 0 || !is_guess)) {
            link->level = INFINITY;
            link->excess = -left;
            return;
        }
        if (served == served_before) {
            link->level = level;
            link->excess = 0;
            link->slack = max_double(link->slack, tolerance * left);
            return;
        }
        served_before = served;
        level = max_double(is_guess ? 0 : level, served < count ? left / weight : 0);
    }
}

static void apply_level(struct link *link, const struct demand *demands)
{
    for (uint32_t i = 0; i < link->listed; i++) {
        struct flow *flow = link->users[i].flow;
        bool is_held = link->level < demands[i].limit;
        double level = is_held ? link->level : demands[i].limit;
        flow->bottleneck = is_held ? link : demands[i].limiter;
        if (level != flow->level) {
            flow_set_level(flow, level, link);
            flow_needs_pacing(flow);
        }
    }
}

void link_rebalance(struct sharing *sharing, struct link *link)
{
    for (;;) {
        size_t count = gather_demands(sharing, link);
        pour(link, sharing->demands.items, count, sharing->tolerance);
        if (!link_has_convoy(link) || convoy_follow_level(link->convoy))
            break;
    }
    apply_level(link, sharing->demands.items);
    if (link->listed >= CONVOY_MIN_FLOWS || link_has_convoy(link))
        convoy_recruit(sharing, link);
}
