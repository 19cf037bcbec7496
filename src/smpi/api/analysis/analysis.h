/* What -analyze adds to the checks of every run. The entry points tell it what a program does with
 * its handles, but only if the world has an inspector. A finding ends the run; a leak does not. */
#pragma once

#include "smpi/api/job.h"
#include "smpi/core/request.h"

struct coll_args;

/* Gives the world an inspector, if an option asks for one. */
void analysis_setup(struct job *job);

void analysis_note_handle(struct rank *rank, const char *call_name, int handle) RARELY_CALLED;
void analysis_forget_handle(struct rank *rank, int handle) RARELY_CALLED;
/* The program starts a persistent request, and learns that any request is complete. */
void analysis_note_start(struct rank *rank, const struct request *request) RARELY_CALLED;
void analysis_note_completion(struct rank *rank, const struct request *request) RARELY_CALLED;
/* Before the rank joins the meeting. All must give the same signature in the first
 * `common_bytes` of an array of their `type`. */
void analysis_note_collective(struct endpoint *endpoint, int operation,
                              const struct coll_args *args, const struct datatype *type,
                              int64_t common_bytes, bool gives_request) RARELY_CALLED;
/* Of a one-sided call. */
void analysis_note_access(struct rank *rank, const struct span *from,
                          const struct span *to) RARELY_CALLED;

/* The warning about the handles that are left, or null. */
char *analysis_explain_leaks(struct job *job);
