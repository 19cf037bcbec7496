/* The memory and the results that a program's ranks share, to fit a larger study in the machine. */
#pragma once

#include "base/config.h"

/* Call before process_setup(). */
void shared_memory_setup(const struct config *config);
