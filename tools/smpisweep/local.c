#include "local.h"

#include "command.h"
#include "record.h"
#include "shared/pool.h"

#include <errno.h>
#include <math.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct local {
    const struct sweep *sweep;
    const point_list *points;
    struct results *results;
    struct diag *diag;
    bool has_failed;
};

static bool redirect(FILE *stream, const char *path, const char *mode, struct diag *diag)
{
    return freopen(path, mode, stream) ||
           diag_error(diag, COMMAND_LINE, "cannot open %s: %s", path, strerror(errno));
}

static int start_point(void *context, size_t job)
{
    const struct local *local = context;
    const struct sweep_point *point = local->points->items[job];
    struct command command = {0};
    struct diag *diag = local->diag;
    if (make_folder(point->folder, diag) &&
        redirect(stderr, point_file(point, "stderr"), "w", diag) &&
        command_make(&command, local->sweep, point, diag) &&
        redirect(stdout, point_file(point, "command"), "w", diag) &&
        puts(command_text(&command)) >= 0 &&
        redirect(stdout, point_file(point, "stdout"), "w", diag) &&
        redirect(stdin, command.input ? command.input : "/dev/null", "r", diag)) {
        vector_push(&command.words, NULL);
        execv(command.words.items[0], command.words.items);
        diag_error(diag, COMMAND_LINE, "cannot run %s: %s", command.words.items[0],
                   strerror(errno));
    }
    diag_print(diag);
    return EXIT_CANNOT_EXECUTE;
}

/* The summary comes last, after anything of the program's that may look like it. */
static void read_stderr(const struct sweep_point *point, struct result *result)
{
    enum { MAX_LINE_BYTES = 400 };
    char *path = point_file(point, "stderr");
    FILE *file = fopen(path, "re");
    memory_free(path);
    if (!file)
        return;
    char line[MAX_LINE_BYTES];
    while (fgets(line, sizeof line, file)) {
        const char *time = text_after(line, "Simulated time: ");
        const char *error = strstr(line, "smpirun: error: ");
        if (time)
            result->simulated_time = strtod(time, NULL);
        else if (error && !result->error)
            result->error = text_trim(text_copy(text_after(error, "smpirun: error: ")));
    }
    fclose(file);
}

static struct result result_of(const struct local *local, const struct sweep_point *point,
                               struct job_end end)
{
    struct result result = {end.status, NAN, (double)(int64_t)(end.seconds * 1000) / 1000};
    read_stderr(point, &result);
    bool has_succeeded = end.status == 0 && isfinite(result.simulated_time);
    if (has_succeeded || end.has_timed_out || !result.error || !*result.error) {
        memory_free(result.error);
        result.error = end.has_timed_out && !has_succeeded
                           ? text_format("stopped at the limit of %g s", local->sweep->time_limit)
                           : text_copy(has_succeeded ? "" : "the run gave no simulated time");
    }
    result.simulated_time = has_succeeded ? result.simulated_time : NAN;
    return result;
}

static bool end_point(void *context, size_t job, struct job_end end)
{
    struct local *local = context;
    struct sweep_point *point = local->points->items[job];
    /* Slurm signals a task's processes one by one, so ours may be yet to come. */
    if (!local->results && !end.has_timed_out && end.status == EXIT_SIGNAL_BASE + SIGTERM)
        return false;
    point->result = result_of(local, point, end);
    local->has_failed = !record_write(local->sweep, point,
                                      local->results ? RECORD : UNCOLLECTED_RECORD, local->diag) ||
                        (local->results && !results_add(local->results, point, local->diag));
    return !local->has_failed;
}

static void refresh(void *context)
{
    results_refresh(((struct local *)context)->results);
}

bool local_run(const struct sweep *sweep, const point_list *points, struct results *results,
               int *interruption, struct diag *diag)
{
    struct local local = {sweep, points, results, diag};
    vector_each (point, points) /* so that the files are digested as they are before the runs */
        command_inputs(sweep, *point);
    *interruption = pool_run(&(struct pool){.jobs = points->count,
                                            .width = results ? sweep->width : 1,
                                            .time_limit = sweep->time_limit,
                                            .context = &local,
                                            .work = start_point,
                                            .finish = end_point,
                                            .tick = results ? refresh : NULL});
    return !local.has_failed;
}
