/* Starting and ending MPI, and what a rank can ask about where it runs. */
#pragma once

#include "smpi/api/call.h"
#include "smpi/core/info.h"

static inline int offered_thread_level(int wanted)
{
    return wanted > MPI_THREAD_SINGLE ? MPI_THREAD_FUNNELED : MPI_THREAD_SINGLE;
}

/* Unless MPI_Init or a session still keeps it in. */
void rank_leave_mpi(struct rank *rank);
int call_init(struct call *call, int wanted_thread_level);
int call_finalize(struct call *call);
_Noreturn void call_abort(struct call *call, int code);

double call_wtime(void);
double call_wtick(void);
int64_t copy_host_name(const struct rank *rank, char *name);
/* What the hints ask of memory that MPI allocates: a power of two. */
size_t alignment_asked(const struct info *info);
int call_allocate(struct call *call, MPI_Aint bytes, const struct info *info, void *pointer);
