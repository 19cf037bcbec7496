/* What an entry point notes of its call, for the report of a failure. It lies in the entry point's
 * frame, and costs a store for each argument. */
#pragma once

#include "base/util.h"

/* tools/benchmarks/checks.sh builds once without the default checks, to tell what they cost. */
#ifndef HAS_CHECKS
#define HAS_CHECKS true
#endif

enum argument_kind {
    ARGUMENT_ADDRESS = 'a',
    ARGUMENT_COMM = 'c',
    ARGUMENT_DATATYPE = 'd',
    ARGUMENT_HANDLE = 'h',
    ARGUMENT_NUMBER = 'n',
    ARGUMENT_OP = 'o',
    ARGUMENT_PEER = 'p',
    ARGUMENT_REQUEST = 'r',  /* the address of one handle */
    ARGUMENT_REQUESTS = 'R', /* that of as many as the argument before it says */
    ARGUMENT_SOURCE = 's',
    ARGUMENT_TAG = 't',
    ARGUMENT_WINDOW = 'w',
};

/* The values of the arguments follow it. */
struct call_record {
    const char *labels; /* for each argument: its kind, its name and a blank */
    const void *caller; /* where the call returns to, in the program */
};

/* Where a call was made. It stays true after the call has returned. */
struct call_site {
    const char *name;
    const void *caller; /* or null */
};

/* One argument of a record. All zeros stands before the first. */
struct argument {
    enum argument_kind kind;
    const char *name;
    int name_length, position;
    int64_t value, previous_value;
};

/* False after the last. The record may be null. */
bool call_record_next(const struct call_record *record, struct argument *argument);
/* The first argument of a kind. False if there is none. */
bool call_record_find(const struct call_record *record, enum argument_kind kind,
                      struct argument *argument);

/* "MPI_Send at app.c:12", or as much of that as is known. The text is the caller's. */
char *call_site_text(struct call_site site);
