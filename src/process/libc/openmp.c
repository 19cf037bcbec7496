/* Tells the simulation when a process is in an OpenMP parallel region, and with how many threads.
 * The runtime's teams really have one. GCC's runtime is watched at its entry points, and LLVM's and
 * Intel's through the standard's interface for tools. */
#include "base/text.h"
#include "process/libc/interpose.h"
#include "process/roster.h"

#include <stdlib.h>

struct openmp_state {
    int depth;   /* of nested regions; only the outermost has a team */
    int threads; /* from omp_set_num_threads(), or 0 */
};

static struct openmp_state *watched_state(void)
{
    return process_resident && process_on_main_thread
               ? PROCESS_STATE(STATE_OPENMP, struct openmp_state)
               : NULL;
}

/* `threads` is 0 if the region names no number. */
static void enter_region(unsigned threads)
{
    struct openmp_state *state = watched_state();
    if (state && state->depth++ == 0)
        roster.services->set_team(threads ? (int)threads : state->threads);
}

static void leave_region(void)
{
    struct openmp_state *state = watched_state();
    if (state && --state->depth == 0)
        roster.services->set_team(1);
}

/* A new reference to the object that holds an address; null for the main program. */
static void *object_at(const void *address)
{
    Dl_info info;
    return address && dladdr(address, &info) ? REAL(dlopen)(info.dli_fname, RTLD_LAZY | RTLD_NOLOAD)
                                             : NULL;
}

/* The runtime's own function. If `user` lies in a library that was opened privately, so may the
 * runtime. Null if the linker has found no other use for a runtime, and left it out. */
static void *find_in_runtime(const char *name, const void *user)
{
    void *function = dlsym(RTLD_NEXT, name);
    void *library = function ? NULL : object_at(user);
    void *runtime = library ? object_at(dlsym(library, "GOMP_barrier")) : NULL;
    return runtime ? dlsym(runtime, name) : function;
}

#define RUNTIME(function, user)                                                                    \
    __extension__({                                                                                \
        static __typeof__(function) *real_;                                                        \
        if (UNLIKELY(!real_))                                                                      \
            real_ = (__typeof__(function) *)find_in_runtime(#function, user);                      \
        real_;                                                                                     \
    })

typedef void region_body(void *data);

/* NOLINTBEGIN(bugprone-macro-parentheses): lists of parameters */
#define LIST(...) __VA_ARGS__
#define REGION(name, parameters, arguments)                                                        \
    void name(region_body *body, void *data, unsigned threads, LIST parameters);                   \
    INTERPOSED void name(region_body *body, void *data, unsigned threads, LIST parameters)         \
    {                                                                                              \
        enter_region(threads);                                                                     \
        __typeof__(name) *real = RUNTIME(name, (void *)body);                                      \
        if (real)                                                                                  \
            real(body, data, threads, LIST arguments);                                             \
        else                                                                                       \
            body(data);                                                                            \
        leave_region();                                                                            \
    }
/* NOLINTEND(bugprone-macro-parentheses) */
#define CHUNKED_LOOP(schedule)                                                                     \
    REGION(GOMP_parallel_loop_##schedule,                                                          \
           (long start, long end, long step, long chunk, unsigned flags),                          \
           (start, end, step, chunk, flags))
#define RUNTIME_LOOP(schedule)                                                                     \
    REGION(GOMP_parallel_loop_##schedule, (long start, long end, long step, unsigned flags),       \
           (start, end, step, flags))

REGION(GOMP_parallel, (unsigned flags), (flags))
REGION(GOMP_parallel_sections, (unsigned count, unsigned flags), (count, flags))
CHUNKED_LOOP(static)
CHUNKED_LOOP(dynamic)
CHUNKED_LOOP(guided)
CHUNKED_LOOP(nonmonotonic_dynamic)
CHUNKED_LOOP(nonmonotonic_guided)
RUNTIME_LOOP(runtime)
RUNTIME_LOOP(nonmonotonic_runtime)
RUNTIME_LOOP(maybe_nonmonotonic_runtime)

unsigned GOMP_parallel_reductions(region_body *body, void *data, unsigned threads, unsigned flags);

INTERPOSED unsigned GOMP_parallel_reductions(region_body *body, void *data, unsigned threads,
                                             unsigned flags)
{
    enter_region(threads);
    // NOLINTNEXTLINE(clang-analyzer-core.CallAndMessage): its callers need the runtime anyway
    unsigned team = RUNTIME(GOMP_parallel_reductions, (void *)body)(body, data, threads, flags);
    leave_region();
    return team;
}

/* The few declarations of omp-tools.h that are needed; GCC has no such header. */
enum { OMPT_PARALLEL_BEGIN = 3, OMPT_PARALLEL_END = 4 };
typedef void ompt_function(void);
typedef ompt_function *ompt_lookup(const char *name);

struct ompt_tool {
    int (*initialize)(ompt_lookup *lookup, int device, void *data);
    void (*finalize)(void *data);
    uint64_t data;
};

/* The number that is told is the runtime's own, which is 1 unless the region names another. */
static void on_parallel_begin(void *task, const void *frame, void *region, unsigned threads)
{
    (void)task, (void)frame, (void)region;
    enter_region(threads > 1 ? threads : 0);
}

static int initialize_tool(ompt_lookup *lookup, int device, void *data)
{
    (void)device, (void)data;
    int (*set_callback)(int, ompt_function *) =
        (int (*)(int, ompt_function *))lookup("ompt_set_callback");
    set_callback(OMPT_PARALLEL_BEGIN, (ompt_function *)on_parallel_begin);
    set_callback(OMPT_PARALLEL_END, leave_region);
    return true;
}

static void finalize_tool(void *data)
{
    (void)data;
}

struct ompt_tool *ompt_start_tool(unsigned version, const char *runtime);

INTERPOSED struct ompt_tool *ompt_start_tool(unsigned version, const char *runtime)
{
    static struct ompt_tool tool = {initialize_tool, finalize_tool};
    if (process_resident && !getenv("OMP_TOOL_LIBRARIES"))
        return &tool;
    return REAL(ompt_start_tool) ? REAL(ompt_start_tool)(version, runtime) : NULL;
}

/* Programs split their work by omp_get_max_threads(), which would echo the number instead of the
 * limit. A 1 is most often that answer given back, so it restores the default. */
static bool keep_thread_count(int64_t count)
{
    const char *limit = getenv("OMP_THREAD_LIMIT");
    struct openmp_state *state = limit && text_equals(limit, "1") ? watched_state() : NULL;
    if (state && state->depth == 0)
        state->threads = count > 1 ? (int)min_int64(count, INT32_MAX) : 0;
    return state != NULL;
}

#define THREAD_SETTER(name, parameter, value)                                                      \
    void name(parameter);                                                                          \
    INTERPOSED void name(parameter)                                                                \
    {                                                                                              \
        __typeof__(name) *real = RUNTIME(name, __builtin_return_address(0));                       \
        if (!keep_thread_count(value) && real)                                                     \
            real(count);                                                                           \
    }

THREAD_SETTER(omp_set_num_threads, int count, count)
THREAD_SETTER(omp_set_num_threads_, const int32_t *count, *count)
THREAD_SETTER(omp_set_num_threads_8_, const int64_t *count, *count)
