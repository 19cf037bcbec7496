/* What a program can ask of the simulator besides MPI. mpi.h includes it; docs/large-studies.md
 * explains it. The names are SimGrid's. */
#ifndef MAQUETTE_H
#define MAQUETTE_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Computation that is simulated instead of run: so many flops on the rank's host. */
void smpi_execute_flops(double flops);
void smpi_execute_flops_benched(double flops);
/* As much as the real machine would do in so many seconds. */
void smpi_execute(double seconds);
/* As much as one of the host's cores does in so many seconds. */
void smpi_execute_benched(double seconds);

/* The statement that follows is not run, and costs that instead. */
#define SMPI_SAMPLE_FLOPS(flops) for (smpi_execute_flops(flops); 0;)
#define SMPI_SAMPLE_DELAY(seconds) for (smpi_execute(seconds); 0;)

/* The rank's computation is free from the first until the second. */
void smpi_bench_end(void);
void smpi_bench_begin(void);

/* `for` loops that run their body only until its time is known: `most` times, or until the
 * deviation of its times is under `threshold` times their mean. The other turns cost that mean. */
#define SMPI_SAMPLE_LOCAL(init, condition, step, most, threshold)                                  \
    MAQUETTE_SAMPLE(init, (condition), (step), 0, most, threshold, "", MAQUETTE_UNIQUE(loop))
#define SMPI_SAMPLE_GLOBAL(init, condition, step, most, threshold)                                 \
    MAQUETTE_SAMPLE(init, (condition), (step), 1, most, threshold, "", MAQUETTE_UNIQUE(loop))
#define SMPI_SAMPLE_LOCAL_TAG(init, condition, step, most, threshold, tag)                         \
    MAQUETTE_SAMPLE(init, (condition), (step), 0, most, threshold, tag, MAQUETTE_UNIQUE(loop))
#define SMPI_SAMPLE_GLOBAL_TAG(init, condition, step, most, threshold, tag)                        \
    MAQUETTE_SAMPLE(init, (condition), (step), 1, most, threshold, tag, MAQUETTE_UNIQUE(loop))

/* Memory whose contents do not matter. Messages to or from it cost their time, and copy nothing. */
#define SMPI_SHARED_MALLOC(bytes) smpi_shared_malloc(bytes, __FILE__, __LINE__)
/* Only within `count` ranges, given as ascending pairs of a start and an end. */
#define SMPI_PARTIAL_SHARED_MALLOC(bytes, offsets, count)                                          \
    smpi_shared_malloc_partial(bytes, offsets, count)
#define SMPI_SHARED_FREE(memory) smpi_shared_free(memory)

/* Calls the function once for each text `key`, for all the ranks. It returns a pointer. */
#define SMPI_SHARED_CALL(function, key, ...)                                                       \
    (smpi_shared_known_call(#function, key)                                                        \
         ? smpi_shared_get_call(#function, key)                                                    \
         : smpi_shared_set_call(#function, key, (function)(__VA_ARGS__)))

/* One pointer for each rank. */
void *smpi_process_get_user_data(void);
void smpi_process_set_user_data(void *data);

/* The rank's date, at no cost. */
double simgrid_get_clock(void);

/* The rest serves the macros. */

void *smpi_shared_malloc(size_t bytes, const char *file, int line);
void *smpi_shared_malloc_partial(size_t bytes, const size_t *offsets, int count);
void smpi_shared_free(void *memory);
int smpi_shared_known_call(const char *function, const char *key);
void *smpi_shared_get_call(const char *function, const char *key);
void *smpi_shared_set_call(const char *function, const char *key, void *result);

struct maquette_sampling *maquette_sample_begin(const char *file, int line, const char *tag,
                                                int is_global, int most, double threshold);
/* Before a turn: whether to run it. */
int maquette_sample_turn(struct maquette_sampling *sampling);
void maquette_sample_skip(struct maquette_sampling *sampling, size_t turns);
void maquette_sample_end(struct maquette_sampling **sampling);

#define MAQUETTE_JOIN(name, line) maquette_##name##_##line
#define MAQUETTE_JOIN_EXPANDED(name, line) MAQUETTE_JOIN(name, line)
#define MAQUETTE_UNIQUE(name) MAQUETTE_JOIN_EXPANDED(name, __LINE__)

/* One statement, which may be left in any way but longjmp(). Skipped turns still run the header. */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define MAQUETTE_SAMPLE(init, condition, step, is_global, most, threshold, tag, loop)              \
    for (struct maquette_sampling * loop __attribute__((cleanup(maquette_sample_end))) =           \
             maquette_sample_begin(__FILE__, __LINE__, tag, is_global, most, threshold),           \
                                         *MAQUETTE_UNIQUE(once) = loop;                            \
         MAQUETTE_UNIQUE(once); MAQUETTE_UNIQUE(once) = NULL)                                      \
        for (init; condition && (maquette_sample_turn(loop) || __extension__({                     \
                                     size_t maquette_turns = 1;                                    \
                                     for (step; condition; step)                                   \
                                         maquette_turns++;                                         \
                                     maquette_sample_skip(loop, maquette_turns);                   \
                                     0;                                                            \
                                 }));                                                              \
             step)
/* NOLINTEND(bugprone-macro-parentheses) */

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif
