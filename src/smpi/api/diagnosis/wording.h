/* The words in which reports name a rank's objects, its call and its place in the program. Each
 * function adds to a text, which may be null. None needs the rank to be resident. */
#pragma once

#include "process/backtrace.h"
#include "smpi/api/job.h"
#include "smpi/core/comm.h"
#include "smpi/core/op.h"

/* "rank 3 on node-3" */
void word_rank(char **text, const struct rank *rank);
void word_comm(char **text, const struct endpoint *endpoint);
const char *op_kind_name(enum op_kind kind);
/* "tag 7" or "any tag" */
void word_tag(char **text, int tag);
/* "1 byte" or "8 bytes" */
void word_count(char **text, int64_t count, const char *noun);

/* Null if the handle is not one of the rank's. */
struct endpoint *rank_endpoint(const struct rank *rank, MPI_Comm handle);

/* " at app.c:12", for the innermost frame that has a line. */
void word_place(char **text, const struct backtrace *backtrace);
/* These add whole lines, each after `indent` blanks. */
void word_call(char **text, const struct rank *rank, int indent);
void word_backtrace(char **text, const struct backtrace *backtrace, int indent);

/* Some ranks, as "0-3, 8, 12, ..., 9996". All zeros is empty. */
struct rank_list {
    int count, last;
    int runs;
    struct rank_run {
        int first, last;
    } first_runs[5];
};

void rank_list_add(struct rank_list *list, int rank);
void word_rank_list(char **text, const struct rank_list *list);
