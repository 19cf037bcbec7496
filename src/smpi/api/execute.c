/* The smpi_execute functions: computation that is simulated instead of run. */
#include "smpi/api/call.h"

static void finish(struct call *call)
{
    rank_settle(call->rank);
    call_resume(call);
    call_leave(call);
}

void smpi_execute_flops(double flops)
{
    struct call call = call_enter("smpi_execute_flops");
    rank_owe_flops(call.rank, flops);
    finish(&call);
}

void smpi_execute_flops_benched(double flops)
{
    smpi_execute_flops(flops);
}

void smpi_execute(double seconds)
{
    struct call call = call_enter("smpi_execute");
    rank_owe_real_time(call.rank, seconds);
    finish(&call);
}

void smpi_execute_benched(double seconds)
{
    smpi_execute_flops(seconds * call_begin_query("smpi_execute_benched").rank->host_kind->speed);
}
