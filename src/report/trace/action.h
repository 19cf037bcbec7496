/* The lines of a time-independent trace, in SimGrid's format. docs/traces.md lists them. */
#pragma once

#include "report/trace/spool.h"

#include <stdio.h>

/* The ranks' files lie in a folder that is named after their index. */
#define TRACE_FOLDER_SUFFIX "_files"

enum action_kind {
    ACTION_IGNORED,
    ACTION_INIT,
    ACTION_FINALIZE,
    ACTION_COMPUTE,
    ACTION_SLEEP,
    ACTION_RECV,
    ACTION_SEND,
    ACTION_SSEND,
    ACTION_BSEND,
    ACTION_IRECV,
    ACTION_ISEND,
    ACTION_ISSEND,
    ACTION_IBSEND,
    ACTION_WAIT,
    ACTION_TEST,
    ACTION_WAITALL,
    ACTION_SENDRECV,
    ACTION_BARRIER,
    ACTION_BCAST,
    ACTION_REDUCE,
    ACTION_ALLREDUCE,
    ACTION_SCAN,
    ACTION_EXSCAN,
    ACTION_ALLTOALL,
    ACTION_ALLGATHER,
    ACTION_GATHER,
    ACTION_SCATTER,
    ACTION_GATHERV,
    ACTION_ALLGATHERV,
    ACTION_SCATTERV,
    ACTION_ALLTOALLV,
    ACTION_REDUCESCATTER,
    ACTION_KINDS
};

enum { ACTION_ANY_SOURCE = -333, ACTION_ANY_TAG = -444, ACTION_NOBODY = -666 };
/* As a source, while a trace is made: the action is left out, or is a send without a wait. */
enum { ACTION_CANCELLED = -1, ACTION_ABANDONED = -2 };
enum { ACTION_DOUBLE = 0, ACTION_BYTE = 6, ACTION_LARGEST_TYPE = 32 };
enum action_side { SENT, RECEIVED, SIDES };

struct action {
    int32_t source, tag; /* first, since a receive's are amended */
    int32_t target;      /* or root */
    uint8_t kind;
    int8_t types[SIDES];
    int64_t counts[SIDES]; /* a receive probes first if its own is negative */
    double amount;         /* flops or seconds */
    int64_t *lists[SIDES]; /* instead of a count, one for each rank */
};

/* Room for the lists of one action. All zeros is empty. */
typedef VECTOR(int64_t) action_lists;

int action_type_size(int type);
/* The type whose elements have that size, or -1. */
int action_type_of_size(int64_t size);
/* Points those that its kind has into `lists`. */
void action_place_lists(struct action *action, int ranks, action_lists *lists);
/* "MPI_Send"; null for what happens outside MPI. */
const char *action_call(enum action_kind kind);

struct action_parser {
    int ranks;
    int8_t *default_types; /* by rank, as its `init` has set it */
    action_lists lists;
};

void action_parser_init(struct action_parser *parser, int ranks);
void action_parser_destroy(struct action_parser *parser);
/* Cuts up a line that is not blank. The lists last until the next one. */
bool action_parse(struct action_parser *parser, char *text, int *rank, struct action *action,
                  struct place where, struct diag *diag);
void action_print(FILE *file, int rank, int ranks, const struct action *action);

/* Returns what spool_write() does. */
int64_t action_store(struct spool *spool, int rank, int ranks, const struct action *action);
/* False after the rank's last. */
bool action_fetch(struct spool *spool, int rank, int ranks, struct action *action,
                  action_lists *lists);
