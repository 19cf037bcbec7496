/* Turns spooled events into an OTF2 archive, with the library of that name. */
#pragma once

#include "report/trace/spool.h"
#include "report/trace/timed.h"

enum otf2_event_kind {
    EVENT_NONE,
    EVENT_ENTER,
    EVENT_LEAVE,
    EVENT_SEND,
    EVENT_RECV,
    EVENT_ISEND,
    EVENT_ISEND_END,
    EVENT_IRECV,
    EVENT_IRECV_END,
    EVENT_CANCELLED,
    EVENT_JOIN, /* a collective call */
    EVENT_PART, /* the end of that */
};

struct otf2_event {
    double date;
    enum otf2_event_kind kind;
    int subject; /* a region, a peer or a root */
    int tag;     /* or an operation */
    int team;
    int64_t bytes;
    uint64_t request; /* or the bytes that a collective has received */
};

struct otf2_trace {
    struct timed_trace trace;
    struct spool spool;
    char *stem; /* the path without ".otf2" */
    char *description;
};

/* Loads the library. */
bool otf2_archive_prepare(struct diag *diag);
/* OTF2's number for a collective operation, or -1. */
int otf2_operation(const char *name);
bool otf2_archive_write(struct otf2_trace *trace, const char *folder, const char *name,
                        struct diag *diag);
