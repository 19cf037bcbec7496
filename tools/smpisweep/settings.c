#include "settings.h"

#include "platform/machine.h"
#include "process/machine_speed.h"
#include "report/trace/trace.h"
#include "smpi/colls/selection.h"

bool settings_check(struct launch *launch, struct diag *diag)
{
    /* Measured now if need be, and not by points that compete for the cores. */
    static double real_speed;
    double speed = launch->config.host_speed;
    if (speed == CONFIG_UNSET && (!launch->platform || launch->config.simulate_computation))
        speed = real_speed = real_speed > 0 ? real_speed : machine_speed();
    struct machine machine = {0};
    struct selection selection = {0};
    bool valid = machine_load(&machine, launch, NULL, speed, diag) &&
                 selection_init(&selection, launch, NULL, diag);
    selection_destroy(&selection);
    machine_destroy(&machine);
    return valid;
}

const char *trace_to_write(const struct config *config)
{
    return trace_is_wanted(config) ? trace_name(config) : NULL;
}
