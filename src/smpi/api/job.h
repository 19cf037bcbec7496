/* The one world of a run of a program, with what the API keeps about it. */
#pragma once

#include "base/map.h"
#include "base/name_table.h"
#include "process/backtrace.h"
#include "smpi/api/handles.h"
#include "smpi/core/group_sets.h"
#include "smpi/core/world.h"

/* The ranks that have exited with a status other than 0, or without MPI_Finalize. */
struct failed_exits {
    int count;
    const struct rank *first;
    int first_status;
    double first_date;
    struct backtrace first_backtrace;
    struct event grace_end;
};

struct job {
    struct world world;
    struct handle_table handles[HANDLE_KINDS];
    struct group *empty_group;
    struct group_memo group_memo;
    struct map type_names;   /* that ranks gave to predefined types */
    struct map kind_types;   /* that ranks got for Fortran's kinds */
    int64_t driven_requests; /* pending generalised ones that tests and waits must advance */
    struct tools *tools;     /* of MPI_T, once a rank has used it */
    int ranks_in_init;
    struct deferred end_of_init;
    struct failed_exits failed;
    bool is_from_smpirun;
    int (*finish)(struct job *job, int status); /* as in struct process_services */
    const struct program *program;
    struct recording *recording;             /* null unless a trace is replayed */
    const placement *universe;               /* where spawned ranks go */
    VECTOR(struct application) applications; /* that were spawned */
    struct directory *directory;             /* of ports and names, once a rank has used one */
    /* What few ranks have: see attributes.c, error_codes.c and infos.c. */
    struct map attributes, error_books, environments;
    struct name_table samples, shared_calls; /* see sampling.c and shared_memory.c */
    struct map user_data;                    /* see execute.c */
    struct map null_files, datareps;         /* see files.c and datareps.c */
    struct map dropped_files;                /* see io/contents.h */
};

static inline struct job *job_of(const struct rank *rank)
{
    return CONTAINER_OF(rank->world, struct job, world);
}

static inline struct rank *rank_of(struct process *process)
{
    return CONTAINER_OF(process, struct rank, process);
}

/* Null for any integer that is not one of the rank's live handles of this kind. */
static inline void *rank_object(const struct rank *rank, enum handle_kind kind, int handle)
{
    return handle_object(job_of(rank)->handles, kind, handle, rank->process.index);
}
