/* How smpirun passes a run to the library inside the program: through the environment, so that a
 * script may come in between. The library then removes all of it, and the program's own children
 * are ordinary processes. */
#pragma once

#include "base/text.h"

#include <signal.h>

/* Tells smpirun that a simulation has started. By default it is ignored, so it can harm no one
 * else. */
#define HANDOVER_SIGNAL SIGURG

struct handover {
    bool is_from_smpirun; /* or else the program was started alone, and the rest is empty */
    text_list words;
    char *directory;
};

/* In smpirun. `libraries` is the folder of ours. */
void handover_send(const text_list *words, const char *libraries);
struct handover handover_receive(void);
/* smpirun reads it from outside: the signal's value is the address of a pointer to it. */
void handover_show_clock(const double *clock);
