#include "platform/conditions.h"

#include <string.h>

/* Stands for a speed factor of 0, so that a computation always has an end to wait for. */
#define STALLED_PACE 1e-20

static double present_watts(const struct host_state *state)
{
    const struct host_kind *kind = state->kind;
    if (!kind->wattages)
        return 0;
    if (state->is_off)
        return kind->watts_off;
    const struct wattage *wattage = &kind->wattages[state->pstate];
    double busy_cores = min_double((double)workshare_jobs(&state->cpu.computations), kind->cores);
    double load = min_double(busy_cores / kind->cores * state->availability, 1);
    return load == 0 ? wattage->idle : wattage->least + load * (wattage->full - wattage->least);
}

static double joules_until(const struct host_state *state, double date)
{
    return state->joules + state->watts * (date - state->date);
}

/* After anything that may have changed its power. */
static void meter(struct cpu *cpu)
{
    struct host_state *state = CONTAINER_OF(cpu, struct host_state, cpu);
    state->joules = joules_until(state, cpu->computations.sim->now);
    state->date = cpu->computations.sim->now;
    state->watts = present_watts(state);
}

struct host_state *conditions_host(struct conditions *conditions, int host)
{
    struct host_state *state = map_get(&conditions->hosts_by_number, (uint64_t)host);
    if (state)
        return state;
    const struct host_kind *kind = platform_host_kind(conditions->platform, host);
    state = memory_allocate(sizeof *state);
    *state = (struct host_state){.kind = kind, host, kind->pstate, .availability = 1};
    cpu_init(&state->cpu, conditions->sim, kind->cores);
    state->cpu.on_change = kind->wattages ? meter : NULL;
    state->watts = present_watts(state);
    map_set(&conditions->hosts_by_number, (uint64_t)host, state);
    vector_push(&conditions->hosts, state);
    return state;
}

double conditions_host_speed(const struct conditions *conditions, int host)
{
    const struct host_state *state = map_get(&conditions->hosts_by_number, (uint64_t)host);
    return state ? state->kind->speeds[state->pstate]
                 : platform_host_kind(conditions->platform, host)->speed;
}

const struct host_state *conditions_failed_host(const struct conditions *conditions, int host)
{
    const struct host_state *state = map_get(&conditions->hosts_by_number, (uint64_t)host);
    return state && state->is_off ? state : NULL;
}

void conditions_check_host(struct conditions *conditions, int host)
{
    if (conditions_failed_host(conditions, host))
        conditions->on_host_failure(conditions, host);
}

void host_add_load(struct host_state *state, double flops)
{
    const struct wattage *wattage = &state->kind->wattages[state->pstate];
    state->joules += (wattage->full - wattage->least) * flops /
                     (state->kind->speeds[state->pstate] * state->kind->cores);
}

void host_set_pstate(struct host_state *state, int pstate)
{
    state->pstate = pstate;
    cpu_set_pace(&state->cpu, state->kind->speeds[pstate] / state->kind->speed *
                                  max_double(state->availability, STALLED_PACE));
}

/* Applies one profile to one host or link. */
struct player {
    struct event next;
    struct conditions *conditions;
    struct profile_cursor cursor;
    enum profile_kind kind;
    struct host_state *host; /* or else: */
    uint32_t link;
};

static void apply(const struct player *player, enum profile_kind kind, double value)
{
    struct conditions *conditions = player->conditions;
    struct host_state *host = player->host;
    if (!host) {
        live_change_link(conditions->live, player->link, kind, value);
    } else if (kind == PROFILE_SPEED) {
        host->availability = value;
        host_set_pstate(host, host->pstate);
    } else {
        if (!host->is_off)
            host->off_since = conditions->sim->now;
        host->is_off = value == 0;
        meter(&host->cpu);
        conditions_check_host(conditions, host->host);
    }
}

/* Applies the changes that are due, and waits for the next. */
static void play(struct player *player)
{
    struct sim *sim = player->conditions->sim;
    struct profile_cursor *cursor = &player->cursor;
    while (sim_is_due(sim, cursor->date)) {
        double value = cursor->value;
        bool has_more = time_profile_advance(cursor);
        /* What would never move again has failed. */
        bool stops = !has_more && value == 0 && player->kind != PROFILE_LATENCY;
        if (!has_more || !sim_is_due(sim, cursor->date))
            apply(player, stops ? PROFILE_STATE : player->kind, value);
        if (!has_more)
            return;
    }
    event_schedule_background(&sim->events, &player->next, cursor->date);
}

static void fire_player(struct event *next)
{
    struct player *player = CONTAINER_OF(next, struct player, next);
    event_note_background_fired(&player->conditions->sim->events);
    play(player);
}

/* Its draws depend on its name, so that they stay the same when the rest of the platform changes.
 * The halves of a link have one name. */
static void start_player(struct player like, const struct time_profile *profile, const char *name)
{
    if (!profile)
        return;
    struct player *player = memory_duplicate(&like, sizeof like);
    uint64_t seed = (uint64_t)like.conditions->paths->network->config->platform_seed;
    player->next.fire = fire_player;
    player->cursor = (struct profile_cursor){
        profile, hash_word(map_key_of_bytes(name, strlen(name)) + like.kind) ^ hash_word(seed)};
    vector_push(&like.conditions->players, player);
    time_profile_advance(&player->cursor);
    play(player);
}

static void play_hosts(struct conditions *conditions)
{
    const struct platform *platform = conditions->platform;
    for (int host = 0; platform->has_host_profiles && host < platform->hosts; host++) {
        const struct host_kind *like = platform_host_kind(platform, host);
        for (enum profile_kind kind = PROFILE_STATE; kind <= PROFILE_SPEED; kind++)
            if (like->profiles[kind])
                start_player((struct player){.conditions = conditions,
                                             .kind = kind,
                                             .host = conditions_host(conditions, host)},
                             like->profiles[kind], platform_host_name(platform, host).text);
    }
}

static void pass_on_outage(void *subject, const struct outage *outage)
{
    struct conditions *conditions = subject;
    conditions->on_outage(conditions, outage);
}

static void make_live(struct conditions *conditions)
{
    if (!conditions->live)
        conditions->live = live_network_create(conditions->paths, pass_on_outage, conditions);
}

void conditions_play(struct conditions *conditions)
{
    play_hosts(conditions);
    if (conditions->paths->network->config->network_rule == NETWORK_CONSTANT)
        return;
    vector_each (traits, &conditions->platform->traits) {
        struct link_name name = platform_link_name(conditions->platform, (*traits)->link);
        link_name_drop_half(&name);
        make_live(conditions);
        for (enum profile_kind kind = 0; kind < PROFILE_KINDS; kind++)
            start_player(
                (struct player){.conditions = conditions, .kind = kind, .link = (*traits)->link},
                (*traits)->profiles[kind], name.text);
    }
}

void conditions_use_paths(struct conditions *conditions, struct paths *paths)
{
    conditions->paths = paths;
    if (paths->network->config->network_rule == NETWORK_IB)
        make_live(conditions);
}

void conditions_destroy(struct conditions *conditions)
{
    vector_each (host, &conditions->hosts) {
        cpu_destroy(&(*host)->cpu);
        memory_free((*host)->name);
        memory_free(*host);
    }
    vector_each (player, &conditions->players)
        memory_free(*player);
    vector_free(&conditions->hosts);
    vector_free(&conditions->players);
    map_destroy(&conditions->hosts_by_number);
    if (conditions->live)
        live_network_destroy(conditions->live);
}

double conditions_host_joules(const struct conditions *conditions, int host)
{
    const struct host_state *state = map_get(&conditions->hosts_by_number, (uint64_t)host);
    if (state)
        return joules_until(state, conditions->sim->now);
    const struct host_kind *kind = platform_host_kind(conditions->platform, host);
    return kind->wattages ? kind->wattages[kind->pstate].idle * conditions->sim->now : 0;
}

double conditions_link_joules(const struct conditions *conditions, const struct link_traits *link)
{
    return conditions->live && link->has_wattage ? live_link_joules(conditions->live, link->link)
                                                 : 0;
}
