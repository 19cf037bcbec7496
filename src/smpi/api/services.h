/* What the simulation does when a rank reads a clock, sleeps, exits or crashes. */
#pragma once

#include "smpi/api/job.h"

const struct process_services *services_for(struct job *job);
