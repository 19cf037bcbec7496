/* What varies of a platform during one simulation: its hosts' load, speed and power state, and its
 * links' figures. Until conditions_play() is called, no profile applies. */
#pragma once

#include "kernel/cpu.h"
#include "platform/live_network.h"

/* Made when it is first needed. */
struct host_state {
    struct cpu cpu;
    const struct host_kind *kind;
    int host, pstate;
    double availability; /* its speed profile's factor */
    bool is_off;
    double off_since;
    double watts, joules, date; /* the power since that date, and the energy until it */
    char *name;                 /* made for a program that asks */
};

/* Set `platform` and `sim`, and zero the rest. */
struct conditions {
    const struct platform *platform;
    struct sim *sim;
    struct paths *paths;
    struct live_network *live; /* null if no transfer can change on its way */
    struct map hosts_by_number;
    VECTOR(struct host_state *) hosts;
    VECTOR(struct player *) players;
    void (*on_host_failure)(struct conditions *conditions, int host);
    void (*on_outage)(struct conditions *conditions, const struct outage *outage);
};

/* Before the first transfer. */
void conditions_use_paths(struct conditions *conditions, struct paths *paths);
void conditions_destroy(struct conditions *conditions);
/* Set the two callbacks first. Profiles alone keep no simulation going. */
void conditions_play(struct conditions *conditions);

/* Whether a host's computations must go through its state, even when each has a core. */
static inline bool host_kind_varies(const struct host_kind *kind)
{
    return kind->pstates > 1 || kind->wattages || kind->profiles[PROFILE_SPEED];
}

struct host_state *conditions_host(struct conditions *conditions, int host);
void host_set_pstate(struct host_state *state, int pstate);
/* Charges the energy of work that spare cores do beside a computation. Requires wattages. */
void host_add_load(struct host_state *state, double flops);
/* Of one core in its present power state, before any profile. */
double conditions_host_speed(const struct conditions *conditions, int host);
/* Null if the host is on. */
const struct host_state *conditions_failed_host(const struct conditions *conditions, int host);
/* Calls on_host_failure() if the host is off. */
void conditions_check_host(struct conditions *conditions, int host);

/* Energy since date 0. What has no wattage counts 0. */
double conditions_host_joules(const struct conditions *conditions, int host);
double conditions_link_joules(const struct conditions *conditions, const struct link_traits *link);
