/* The small functions of maquette.h: declared computation, pauses, the clock and a rank's data. */
#include "smpi/api/call.h"

static void finish(struct call *call)
{
    rank_settle(call->rank);
    call_resume(call);
    call_leave(call);
}

static void compute_aside(struct rank *rank, double flops)
{
    rank_compute(rank, flops / rank->host_kind->speed);
    process_make_resident(&rank->process);
}

void smpi_execute_flops(double flops)
{
    struct rank *rank = calling_rank("smpi_execute_flops");
    if (UNLIKELY(rank_is_aside(rank))) {
        compute_aside(rank, flops);
        return;
    }
    struct call call = call_enter("smpi_execute_flops");
    rank_owe_flops(call.rank, teams_spread_flops(call.rank, flops));
    finish(&call);
}

void smpi_execute_flops_benched(double flops)
{
    smpi_execute_flops(flops);
}

void smpi_execute(double seconds)
{
    struct rank *rank = calling_rank("smpi_execute");
    if (UNLIKELY(rank_is_aside(rank))) {
        compute_aside(rank, seconds * world_real_speed(rank->world));
        return;
    }
    struct call call = call_enter("smpi_execute");
    rank_owe_real_time(call.rank, teams_spread_seconds(call.rank, seconds));
    finish(&call);
}

void smpi_execute_benched(double seconds)
{
    const struct rank *rank = call_begin_query("smpi_execute_benched").rank;
    smpi_execute_flops(seconds * conditions_host_speed(&rank->world->conditions, rank->host));
}

static void set_unmeasured(const char *name, bool is_unmeasured)
{
    struct call call = call_enter(name);
    call.rank->is_unmeasured = is_unmeasured;
    call_leave(&call);
}

void smpi_bench_end(void)
{
    set_unmeasured("smpi_bench_end", true);
}

void smpi_bench_begin(void)
{
    set_unmeasured("smpi_bench_begin", false);
}

double simgrid_get_clock(void)
{
    struct rank *rank = call_begin_query("simgrid_get_clock").rank;
    double date = process_read_clock();
    rank->owed_delay = max_double(rank->owed_delay - rank->world->config->clock_cost, 0);
    return date;
}

void *smpi_process_get_user_data(void)
{
    const struct rank *rank = call_begin_query("smpi_process_get_user_data").rank;
    return map_get(&job_of(rank)->user_data, (uint64_t)rank->process.index);
}

void smpi_process_set_user_data(void *data)
{
    const struct rank *rank = call_begin_query("smpi_process_set_user_data").rank;
    map_set(&job_of(rank)->user_data, (uint64_t)rank->process.index, data);
}
