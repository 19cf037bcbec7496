/* How fast the real machine computes, which turns measured seconds into flops. */
#pragma once

#include "base/command_line.h"

/* In flop/s, to two digits. Measured on first use, and kept under $XDG_CACHE_HOME/maquette for this
 * model of processor, so that runs agree with each other. */
double machine_speed(void);

/* smpi/host-speed stands in for the measurement. */
static inline double machine_speed_for(const struct config *config)
{
    return config->host_speed == CONFIG_UNSET ? machine_speed() : config->host_speed;
}

/* The built-in platform's cores are the real machine's. Measures nothing for another platform. */
static inline double builtin_core_speed(const struct launch *launch)
{
    return launch->platform ? CONFIG_UNSET : machine_speed_for(&launch->config);
}
