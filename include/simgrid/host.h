/* The simulated hosts, under SimGrid's names. A null host or a power state that does not exist ends
 * the run with a message. */
#ifndef MAQUETTE_SIMGRID_HOST_H
#define MAQUETTE_SIMGRID_HOST_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

typedef struct maquette_host *sg_host_t;
typedef const struct maquette_host *const_sg_host_t;

sg_host_t sg_host_self(void);
const char *sg_host_self_get_name(void);
/* Null if there is no such host. */
sg_host_t sg_host_by_name(const char *name);
const char *sg_host_get_name(const_sg_host_t host);
size_t sg_host_count(void);
/* All the hosts, sorted by name. Release the array with free(). */
sg_host_t *sg_host_list(void);

/* In flop/s, of one core in the present power state. */
double sg_host_get_speed(const_sg_host_t host);
int sg_host_core_count(const_sg_host_t host);
/* Null if the host has no such property. */
const char *sg_host_get_property_value(const_sg_host_t host, const char *name);

unsigned long sg_host_get_nb_pstates(const_sg_host_t host);
unsigned long sg_host_get_pstate(const_sg_host_t host);
/* Takes no time, and applies to every core. */
void sg_host_set_pstate(sg_host_t host, unsigned long pstate);
double sg_host_get_pstate_speed(const_sg_host_t host, unsigned long pstate);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
