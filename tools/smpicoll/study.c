#include "study.h"

#include "shared/pool.h"

#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>

struct trial_job {
    const struct contest *contest;
    struct entrant *entrant;
};

struct round {
    VECTOR(struct trial_job) jobs;
    struct trial_result *results; /* shared with the children */
    struct diag *diag;
};

/* Sums of unsigned words where the size allows it, as in teshsuite/workloads/collective.c. */
static struct trial_call call_of(enum coll_operation operation, int64_t bytes)
{
    const struct datatype *type = datatype_predefined(bytes % 4 ? MPI_UNSIGNED_CHAR : MPI_UNSIGNED);
    return (struct trial_call){operation, 0, op_predefined(MPI_SUM), type,
                               operation == COLL_BARRIER ? 0 : bytes / type->size};
}

static void open_contests(struct study *study)
{
    vector_each (operation, &study->operations) {
        vector_each (venue, &study->venues) {
            struct series series = {*operation, *venue, (int)(*venue)->machine.hosts.count,
                                    memory_zeroed(study->sizes.count, sizeof(struct contest))};
            for (size_t i = 0; i < study->sizes.count; i++) {
                struct trial_call call = call_of(*operation, study->sizes.items[i]);
                contest_open(&series.contests[i], &(*venue)->bench, &call);
            }
            vector_push(&study->series, series);
        }
    }
}

static int try_entrant(void *context, size_t index)
{
    struct round *round = context;
    const struct trial_job *job = &round->jobs.items[index];
    round->results[index] = contest_try(job->contest, job->entrant, INFINITY);
    return 0;
}

static bool take_result(void *context, size_t index, struct job_end end)
{
    struct round *round = context;
    const struct trial_job *job = &round->jobs.items[index];
    job->entrant->result = round->results[index];
    if (end.status != 0) {
        job->entrant->result.outcome = TRIAL_LOST;
        diag_error(round->diag, COMMAND_LINE, "the trial of %s %s ended with status %d",
                   operation_name(job->contest->call.operation), job->entrant->name, end.status);
    }
    return true;
}

/* The largest go first, so that no core is left alone with one at the end. */
static void list_jobs(struct study *study, struct round *round, bool takes_twins)
{
    for (size_t size = study->sizes.count; size-- > 0;) {
        for (size_t i = study->series.count; i-- > 0;) {
            struct contest *contest = &study->series.items[i].contests[size];
            vector_each (entrant, &contest->entrants) {
                bool is_twin = entrant != &contest->entrants.items[entrant->twin];
                if (is_twin == takes_twins && contest_settle(contest, entrant))
                    vector_push(&round->jobs, (struct trial_job){contest, entrant});
            }
        }
    }
}

static int run_round(struct study *study, bool takes_twins, struct diag *diag)
{
    struct round round = {.diag = diag};
    list_jobs(study, &round, takes_twins);
    if (round.jobs.count == 0)
        return 0;
    size_t bytes = round.jobs.count * sizeof *round.results;
    round.results = mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (round.results == MAP_FAILED)
        panic("out of memory");
    int interruption = pool_run(&(struct pool){round.jobs.count, study->width, .context = &round,
                                               .work = try_entrant, .finish = take_result});
    munmap(round.results, bytes);
    vector_free(&round.jobs);
    return interruption;
}

int study_run(struct study *study, struct diag *diag)
{
    open_contests(study);
    /* Most twins then have their time without a trial. */
    int interruption = run_round(study, false, diag);
    return interruption ? interruption : run_round(study, true, diag);
}

double entrant_seconds(const struct contest *contest, const struct entrant *entrant)
{
    return entrant->result.outcome == TRIAL_TIMED
               ? entrant->result.seconds + contest->bench->config->clock_cost
               : NAN;
}

static int faster_first(const void *left, const void *right)
{
    const struct entrant *a = *(const struct entrant *const *)left;
    const struct entrant *b = *(const struct entrant *const *)right;
    if (entrant_beats(a, b) || entrant_beats(b, a))
        return entrant_beats(a, b) ? -1 : 1;
    return (a > b) - (a < b);
}

ranking contest_ranking(const struct contest *contest)
{
    ranking timed = {0};
    vector_each (entrant, &contest->entrants)
        if (entrant->result.outcome == TRIAL_TIMED)
            vector_push(&timed, entrant);
    if (timed.count > 0)
        qsort(timed.items, timed.count, sizeof(const struct entrant *), faster_first);
    return timed;
}

/* Halfway on a logarithmic scale, and above `lower`. */
static int64_t halfway(int64_t lower, int64_t upper)
{
    return max_int64((int64_t)ceil(sqrt((double)lower * (double)upper)), lower + 1);
}

int64_t study_first_size(const struct study *study, size_t index)
{
    return index == 0 ? 0 : halfway(study->sizes.items[index - 1], study->sizes.items[index]);
}

int series_first_ranks(const struct study *study, const struct series *series)
{
    return series->venue == study->venues.items[0] ? 1
                                                   : (int)halfway(series[-1].ranks, series->ranks);
}
