/* The energy of simulated hosts, under SimGrid's names. Asking about a host that lacks the property
 * wattage_per_state ends the run with a message. */
#ifndef MAQUETTE_SIMGRID_ENERGY_H
#define MAQUETTE_SIMGRID_ENERGY_H

#include <simgrid/host.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* Joules since date 0; watts now. */
double sg_host_get_consumed_energy(const_sg_host_t host);
double sg_host_get_current_consumption(const_sg_host_t host);

/* The watts of a power state: without load, at the least load, and at full load. */
double sg_host_get_idle_consumption_at(const_sg_host_t host, int pstate);
double sg_host_get_wattmin_at(const_sg_host_t host, int pstate);
double sg_host_get_wattmax_at(const_sg_host_t host, int pstate);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
