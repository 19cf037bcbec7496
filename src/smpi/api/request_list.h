/* The array of requests that a call is given, checked and translated. */
#pragma once

#include "smpi/api/checks.h"

struct request_list {
    MPI_Request *handles;      /* the program's */
    struct request **requests; /* null for MPI_REQUEST_NULL */
    size_t count;
    struct request *single; /* the storage for a list of one */
    /* Only of a long list, whose requests are known as far as it has been searched. */
    struct board *board;
    const char *name;
};

bool check_requests(struct call *call, const char *name, MPI_Request *handles, int count,
                    struct request_list *list);
/* For the calls that look for a few among many. `polls_each` is for those whose sleeping polls are
 * one for each request. */
bool check_long_requests(struct call *call, const char *name, MPI_Request *handles, int count,
                         bool polls_each, struct request_list *list);
bool refuse_repeat(struct call *call, const char *name, size_t position) RARELY_CALLED;
