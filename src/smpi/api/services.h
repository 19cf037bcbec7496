/* What the simulation does when a rank reads a clock, sleeps, exits or crashes. */
#pragma once

#include "process/process.h"

extern const struct process_services rank_services;
