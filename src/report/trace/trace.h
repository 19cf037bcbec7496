/* Traces. Each is a listener that writes as the run goes, in memory that does not grow with its
 * length, and whose files appear when the run ends. */
#pragma once

#include "base/config.h"
#include "report/stream.h"

struct trace_request {
    struct stream *stream;
    const struct config *config;
    const char *directory; /* from which relative paths start; may be null */
    const char *command;
    /* trace_create() fills in the rest. */
    const char *name; /* of the file, as the user gave it */
    const char *path;
    const char *comment; /* may be empty */
};

bool trace_is_wanted(const struct config *config);
/* The path that was given, or else the usual name for the format. */
const char *trace_name(const struct config *config);
/* Null, with a message, if it cannot be written. */
struct listener *trace_create(struct trace_request *request, struct diag *diag);

/* The same for each format. */
struct listener *paje_create(const struct trace_request *request, struct diag *diag);
struct listener *chrome_create(const struct trace_request *request, struct diag *diag);
struct listener *otf2_create(const struct trace_request *request, struct diag *diag);
struct listener *actions_create(const struct trace_request *request, struct diag *diag);
