/* A time-independent trace, checked from end to end and spooled, so that each rank can read its
 * actions in turn. */
#pragma once

#include "report/trace/action.h"

struct recording {
    int ranks;
    bool seems_cut;
    struct spool spool;
};

enum { ANY_RANK = -1 };

typedef void action_taker(void *subject, int rank, const struct action *action);

/* Reads one file of a trace, all of whose lines must be of `only_rank`, unless that is ANY_RANK. */
bool recording_read(FILE *file, const char *name, struct action_parser *parser, int only_rank,
                    action_taker *take, void *subject, struct diag *diag);

/* `ranks` is what the user has asked for, or 0. Relative names start from `directory`, if that is
 * not null. */
bool recording_load(struct recording *recording, const char *index, const char *directory,
                    int ranks, struct diag *diag);
