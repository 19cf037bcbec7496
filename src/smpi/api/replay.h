/* Replays a time-independent trace. Its messages take time, and carry no data. */
#pragma once

#include <stdbool.h>

struct config;
struct diag;
struct job;

/* Reads and checks the whole trace, and sets the number of ranks. `directory` may be null. */
bool replay_prepare(struct job *job, struct config *config, const char *directory,
                    struct diag *diag);

/* The whole of the program that smpirun starts for -replay. Returns its exit status. */
__attribute__((visibility("default"))) int smpi_replay_rank(void);
