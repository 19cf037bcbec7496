/* One MPI call of the program's, from its entry point's first line to its last.
 *
 * The rank is resident while the arguments are checked. After anything that may block, it is not,
 * until call_resume(). */
#pragma once

#include "smpi/api/analysis/analysis.h"
#include "smpi/api/job.h"
#include "smpi/api/sampling.h"
#include "smpi/core/comm.h"
#include "smpi/core/timing.h"

/* Any callback of the program's, until it is cast back to its own type. */
typedef void any_function(void);

/* What has an error handler without being a communicator or holding one. */
struct error_scope {
    struct errhandler *errhandler; /* null for the run's default */
    intptr_t handle;
};

struct call {
    struct rank *rank;
    const char *name;
    const char *outer_name;    /* of the call that runs the program's code that made this one */
    struct endpoint *endpoint; /* its communicator, whose handler gets an error */
    const struct error_scope *scope; /* if set, its handler does instead */
    const struct call_record *record, *outer_record;
    int error;
    char *detail; /* what was wrong */
    struct arena_list *temporaries;
};

_Noreturn void call_refuse_outsider(const char *name) RARELY_CALLED;

static ALWAYS_INLINE struct rank *calling_rank(const char *name)
{
    if (UNLIKELY(!process_resident))
        call_refuse_outsider(name);
    return rank_of(process_resident);
}

static ALWAYS_INLINE struct call call_begin_query(const char *name)
{
    return (struct call){calling_rank(name), name, .error = MPI_SUCCESS};
}

/* The return address of the last Fortran entry point to be called, which goes on to a C one. */
extern const void *fortran_caller;

static inline const void *program_caller(const void *return_address)
{
    return UNLIKELY(backtrace_is_ours((uintptr_t)return_address)) ? fortran_caller : return_address;
}

/* Stops timing the program's code. */
static ALWAYS_INLINE struct call call_enter(const char *name)
{
    if (UNLIKELY(!process_on_main_thread))
        call_refuse_outsider(name);
    struct rank *rank = calling_rank(name);
    const char *outer_name = rank->call_name;
    rank->call_name = name;
    if (UNLIKELY(outer_name)) {
        sampling_refuse_call(rank, outer_name);
    } else {
        rank_end_burst(rank);
        if (UNLIKELY(rank->world->stream) && !rank_is_aside(rank))
            stream_entry(rank, name, program_caller(__builtin_return_address(0)));
    }
    /* Made in one piece: a copy of a structure that was just written stalls the processor. */
    return (struct call){rank, name, outer_name, .outer_record = rank->call_record};
}

/* Follows either of those two, in the entry point itself. */
#define CALL_RECORD(call, is_entered, labels, count, ...)                                          \
    const struct {                                                                                 \
        struct call_record head;                                                                   \
        int64_t values[(count) + !(count)];                                                        \
    } record = {{labels, program_caller(__builtin_return_address(0))}, {__VA_ARGS__}};             \
    (call).record = HAS_CHECKS ? &record.head : NULL;                                              \
    if (HAS_CHECKS && (is_entered))                                                                \
    (call).rank->call_record = &record.head

static inline void call_resume(const struct call *call)
{
    process_make_resident(&call->rank->process);
}

/* Gives an error to the handler in charge, which may end the run. */
void call_raise(struct call *call, int error) RARELY_CALLED;

static ALWAYS_INLINE int call_end_query(struct call *call)
{
    if (UNLIKELY(call->error != MPI_SUCCESS))
        call_raise(call, call->error);
    return call->error;
}

/* Resumes timing before the handler runs, since that may never return. */
static ALWAYS_INLINE int call_leave(struct call *call)
{
    arena_list_free(&call->rank->world->arena, call->temporaries);
    call->rank->call_name = call->outer_name;
    call->rank->call_record = call->outer_record;
    if (LIKELY(!call->outer_name))
        rank_start_burst(call->rank);
    return call_end_query(call);
}

/* Records an error and what caused it. Returns the class. */
int call_fail(struct call *call, int error, const char *format, ...) PRINTF_LIKE(3) RARELY_CALLED;

/* Memory that lasts until call_leave(). */
static inline void *call_temporary(struct call *call, size_t bytes)
{
    return arena_list_add(&call->rank->world->arena, &call->temporaries, bytes);
}

static inline int call_new_handle(const struct call *call, enum handle_kind kind,
                                  const void *object)
{
    int handle =
        handle_create(job_of(call->rank)->handles, kind, (void *)object, call->rank->process.index);
    if (world_is_inspected(call->rank->world))
        analysis_note_handle(call->rank, call->name, handle);
    return handle;
}

static inline void *call_object(const struct call *call, enum handle_kind kind, int handle)
{
    return rank_object(call->rank, kind, handle);
}

/* The same outside any call, for the resident rank. */
static inline void *own_object(enum handle_kind kind, int handle)
{
    struct call call = call_begin_query("MPI");
    return call_object(&call, kind, handle);
}

/* Ends the life of a handle, unless it is predefined. Returns `null`. */
static inline int handle_drop(const struct call *call, int handle, int null)
{
    if (handle_is_predefined(handle))
        return null;
    if (world_is_inspected(call->rank->world))
        analysis_forget_handle(call->rank, handle);
    handle_release(job_of(call->rank)->handles, handle);
    return null;
}

/* Copies as much of a text as fits. Returns the length. */
int64_t copy_name(char *to, size_t room, const char *text);

static inline int int_or_undefined(int64_t value)
{
    return value > INT32_MAX ? MPI_UNDEFINED : (int)value;
}
