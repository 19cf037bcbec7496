/* The functions of include/simgrid/. A program's sg_host_t is the host's state. */
#include "smpi/api/call.h"

#include <simgrid/plugins/energy.h>
#include <stdlib.h>
#include <string.h>

static struct world *world_of(const char *function)
{
    return call_begin_query(function).rank->world;
}

static _Noreturn void refuse(const char *function, char *what)
{
    struct rank *rank = call_begin_query(function).rank;
    rank->call_name = function;
    rank_fail(rank, EXIT_RUN_FAILED, "%s", what);
}

static struct host_state *state_of(const char *function, const_sg_host_t host)
{
    if (!host)
        refuse(function, text_copy("gave a null host"));
    return (struct host_state *)host;
}

static const char *name_of(const char *function, const_sg_host_t host)
{
    struct host_state *state = state_of(function, host);
    if (!state->name)
        state->name = text_copy(platform_host_name(world_of(function)->platform, state->host).text);
    return state->name;
}

static int checked_pstate(const char *function, const_sg_host_t host, long pstate)
{
    int pstates = state_of(function, host)->kind->pstates;
    if (pstate < 0 || pstate >= pstates)
        refuse(function, text_format("gave the power state %ld, and those of %s go from 0 to %d",
                                     pstate, name_of(function, host), pstates - 1));
    return (int)pstate;
}

static const struct wattage *wattage_of(const char *function, const_sg_host_t host, int pstate)
{
    const struct wattage *wattages = state_of(function, host)->kind->wattages;
    if (!wattages)
        refuse(function, text_format("asked for the power of %s, which is not known\n"
                                     "  hint: give that host the property wattage_per_state",
                                     name_of(function, host)));
    return &wattages[checked_pstate(function, host, pstate)];
}

/* Brings the simulation to the calling rank's date. */
static struct world *catch_up(const char *function)
{
    struct call call = call_enter(function);
    rank_settle(call.rank);
    call_resume(&call);
    call_leave(&call);
    return call.rank->world;
}

static sg_host_t handle_of(struct world *world, int host)
{
    return (sg_host_t)conditions_host(&world->conditions, host);
}

sg_host_t sg_host_self(void)
{
    const struct rank *rank = call_begin_query(__func__).rank;
    return handle_of(rank->world, rank->host);
}

const char *sg_host_self_get_name(void)
{
    return name_of(__func__, sg_host_self());
}

sg_host_t sg_host_by_name(const char *name)
{
    struct world *world = world_of(__func__);
    int host = name ? platform_find_host(world->platform, name) : -1;
    return host < 0 ? NULL : handle_of(world, host);
}

const char *sg_host_get_name(const_sg_host_t host)
{
    return name_of(__func__, host);
}

size_t sg_host_count(void)
{
    return (size_t)world_of(__func__)->platform->hosts;
}

static int by_name(const void *a, const void *b)
{
    return strcmp(sg_host_get_name(*(const sg_host_t *)a), sg_host_get_name(*(const sg_host_t *)b));
}

sg_host_t *sg_host_list(void)
{
    size_t count = sg_host_count();
    sg_host_t *hosts = calloc(count, sizeof(sg_host_t)); /* the program frees it */
    if (!hosts)
        return NULL;
    for (size_t i = 0; i < count; i++)
        hosts[i] = handle_of(world_of(__func__), (int)i);
    qsort(hosts, count, sizeof(sg_host_t), by_name);
    return hosts;
}

double sg_host_get_speed(const_sg_host_t host)
{
    const struct host_state *state = state_of(__func__, host);
    return state->kind->speeds[state->pstate];
}

int sg_host_core_count(const_sg_host_t host)
{
    return state_of(__func__, host)->kind->cores;
}

const char *sg_host_get_property_value(const_sg_host_t host, const char *name)
{
    const struct property *property = state_of(__func__, host)->kind->properties;
    while (property && !(name && text_equals(property->id, name)))
        property = property->next;
    return property ? property->value : NULL;
}

unsigned long sg_host_get_nb_pstates(const_sg_host_t host)
{
    return (unsigned long)state_of(__func__, host)->kind->pstates;
}

unsigned long sg_host_get_pstate(const_sg_host_t host)
{
    return (unsigned long)state_of(__func__, host)->pstate;
}

void sg_host_set_pstate(sg_host_t host, unsigned long pstate)
{
    int checked = checked_pstate(__func__, host, (long)pstate);
    catch_up(__func__);
    host_set_pstate(state_of(__func__, host), checked);
}

double sg_host_get_pstate_speed(const_sg_host_t host, unsigned long pstate)
{
    return state_of(__func__, host)->kind->speeds[checked_pstate(__func__, host, (long)pstate)];
}

double sg_host_get_consumed_energy(const_sg_host_t host)
{
    wattage_of(__func__, host, 0);
    return conditions_host_joules(&catch_up(__func__)->conditions, state_of(__func__, host)->host);
}

double sg_host_get_current_consumption(const_sg_host_t host)
{
    wattage_of(__func__, host, 0);
    catch_up(__func__);
    return state_of(__func__, host)->watts;
}

double sg_host_get_idle_consumption_at(const_sg_host_t host, int pstate)
{
    return wattage_of(__func__, host, pstate)->idle;
}

double sg_host_get_wattmin_at(const_sg_host_t host, int pstate)
{
    return wattage_of(__func__, host, pstate)->least;
}

double sg_host_get_wattmax_at(const_sg_host_t host, int pstate)
{
    return wattage_of(__func__, host, pstate)->full;
}
