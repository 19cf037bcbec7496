#include "settings.h"

#include "platform/machine.h"
#include "process/machine_speed.h"
#include "report/trace/trace.h"
#include "smpi/colls/selection.h"

bool settings_check(struct launch *launch, struct diag *diag)
{
    /* Measured now if need be, and not by points that compete for the cores. */
    if (launch->config.simulate_computation)
        machine_speed_for(&launch->config);
    struct machine machine = {0};
    struct selection selection = {0};
    bool valid = machine_load(&machine, launch, NULL, builtin_core_speed(launch), diag) &&
                 selection_init(&selection, launch, NULL, diag);
    selection_destroy(&selection);
    machine_destroy(&machine);
    return valid;
}

const char *trace_to_write(const struct config *config)
{
    return trace_is_wanted(config) ? trace_name(config) : NULL;
}
