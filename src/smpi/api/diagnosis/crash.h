/* What a fatal signal means. */
#pragma once

#include "process/backtrace.h"
#include "smpi/core/world.h"

/* Whether the signal comes from the running actor's leaving its stack. */
bool crash_is_overflow(const struct sim *sim, const struct fatal_signal *signal);
/* Adds a line that gives the cause, if more is known of it than the signal's name. */
void word_crash_cause(char **text, const struct fatal_signal *signal,
                      const struct backtrace *backtrace, int last_error);
