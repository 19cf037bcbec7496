/* Times one collective call in a scratch simulation: the same platform and placement, with nothing
 * else going on, all ranks starting together, and no data moved. */
#pragma once

#include "smpi/colls/selection.h"

/* For the sends and receives that a trial posts at its start. */
enum { MAX_TRIAL_GIB = 2 };

/* Where trials run. Set the first four fields, and zero the rest. */
struct bench {
    const struct config *config;
    const struct platform *platform;
    const placement *hosts;
    struct selection *selection;
    struct stack_pool stacks; /* cost more to make than most trials do, so they all share them */
};

void bench_destroy(struct bench *bench);

struct trial_call {
    enum coll_operation operation;
    int root;
    const struct op *op;
    const struct datatype *type;
    int64_t count; /* elements of the vector, or of each block */
    /* If not null, those of each rank's block. For an alltoall, those that each rank sends to the
     * one so much further on. */
    const int64_t *counts;
    bool in_place;
};

enum trial_outcome {
    TRIAL_UNTRIED,
    TRIAL_TIMED,
    TRIAL_SLOWER,
    TRIAL_TOO_LARGE,
    TRIAL_FAILED,
    TRIAL_LOST, /* with the process that ran it */
};

struct trial_result {
    enum trial_outcome outcome;
    double seconds;    /* until the last rank is done */
    bool has_used_own; /* a step was of the same operation, and followed the choice */
};

struct call_facts trial_facts(struct bench *bench, const struct trial_call *call);
/* Runs `algorithm` as if the user had asked for `choice`. Gives up once it is past `deadline`. */
struct trial_result trial_run(struct bench *bench, const struct trial_call *call,
                              const struct choice *choice, const struct algorithm *algorithm,
                              double deadline);
