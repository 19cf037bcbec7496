/* The energy of a run, for its summary and its reports. */
#pragma once

#include "report/findings.h"
#include "smpi/core/world.h"

/* Adds nothing if the platform gives no wattage. With the option "plugin", also lists each host and
 * link on standard error. */
void energy_describe(const struct world *world, struct findings *findings);
