/* Where the ranks are, in words. Texts are added to, and may be null. */
#pragma once

#include "process/backtrace.h"
#include "smpi/api/diagnosis/needs.h"

/* `signal_context` is that of the signal which has stopped the running actor, or null. */
void rank_backtrace(const struct rank *rank, void *signal_context, struct backtrace *backtrace);

/* An entry for each place at which live ranks stand: the call, the needs and the backtrace of the
 * first of them. With `are_stuck`, they are said to wait. */
void word_whereabouts(char **text, struct world *world, const struct needs *needs,
                      void *signal_context, bool are_stuck);
