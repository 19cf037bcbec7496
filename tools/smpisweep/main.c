/* smpisweep: runs smpirun for each combination of some values, and gathers the simulated times. */
#include "arguments.h"
#include "command.h"
#include "local.h"
#include "record.h"
#include "resume.h"
#include "shared/pool.h"
#include "slurm.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static int list_commands(const struct sweep *sweep, struct diag *diag)
{
    vector_each (point, &sweep->listed) {
        struct command command = {0};
        command_make(&command, sweep, *point, diag);
        diag_clear(diag);
        char *text = command_text(&command);
        puts(text);
        memory_free(text);
        command_destroy(&command);
    }
    return fflush(stdout) == 0 ? 0 : EXIT_RUN_FAILED;
}

/* Until we exit. A file system without locks does not stop us. */
static bool claim_folder(const struct sweep *sweep, struct diag *diag)
{
    struct stat table;
    if (stat(sweep->table_path, &table) == 0 && !S_ISREG(table.st_mode))
        return diag_error(diag, COMMAND_LINE, "-o needs a file, and %s is none", sweep->table_path);
    if (!make_folder(sweep->folder, diag))
        return false;
    int lock = open(text_format("%s/.lock", sweep->folder), O_CREAT | O_RDWR | O_CLOEXEC, 0666);
    if (lock < 0)
        return diag_error(diag, COMMAND_LINE, "cannot write in %s: %s", sweep->folder,
                          strerror(errno));
    return flock(lock, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK ||
           diag_error(diag, COMMAND_LINE, "another smpisweep is writing %s", sweep->table_path);
}

/* Leaves a table of the points that need not run. */
static bool prepare(struct results *results, struct diag *diag)
{
    struct sweep *sweep = results->sweep;
    if (!claim_folder(sweep, diag))
        return false;
    bool is_new = sweep->restarts || access(sweep->table_path, F_OK) != 0;
    if (!(is_new ? slurm_check_idle(sweep, diag) : resume_from_table(sweep, diag)))
        return false;
    vector_each (point, &sweep->listed) {
        if (sweep->retries && (*point)->is_done && point_has_failed(*point)) {
            (*point)->is_done = false;
            (*point)->kept_in = NULL;
        }
    }
    if (!results_write(results, diag))
        return false;
    for (size_t i = 0; is_new && i < sweep->listed.count; i++)
        records_remove(sweep->listed.items[i]);
    if (results->done > 0)
        fprintf(stderr, "%s has %zu of the %zu points already.\n", sweep->table_path, results->done,
                sweep->listed.count);
    return true;
}

static bool run_points(struct results *results, int *interruption, struct diag *diag)
{
    const struct sweep *sweep = results->sweep;
    /* An array from an earlier command may be under way, or have left its results. */
    bool valid = slurm_follow(results, interruption, diag);
    if (!valid || *interruption)
        return valid;
    point_list points = sweep_points(sweep, false);
    vector_each (point, &points)
        records_remove(*point);
    valid = sweep->uses_slurm
                ? slurm_submit(sweep, diag) && slurm_follow(results, interruption, diag)
                : local_run(sweep, &points, results, interruption, diag);
    vector_free(&points);
    return valid;
}

/* Returns the exit status. */
static int conclude(const struct results *results)
{
    const struct sweep *sweep = results->sweep;
    size_t failed = 0;
    vector_each (point, &sweep->listed)
        failed += (*point)->is_done && point_has_failed(*point);
    size_t left = sweep->listed.count - results->done;
    fprintf(stderr, "%zu of %zu points succeeded. Table: %s. Curves: %s. Output: %s.\n",
            results->done - failed, sweep->listed.count, sweep->table_path, sweep->page_path,
            sweep->folder);
    if (failed > 0)
        fprintf(stderr, "%zu failed; -retry runs those again.\n", failed);
    if (left > 0)
        fprintf(stderr, "%zu did not end; the same command resumes the sweep.\n", left);
    if (left > 0 && sweep->uses_slurm)
        fprintf(stderr, "The logs of Slurm's tasks are in %s/" SLURM_FOLDER ".\n", sweep->folder);
    return left > 0 || failed == sweep->listed.count ? EXIT_RUN_FAILED : 0;
}

static int run(struct sweep *sweep, int *interruption, struct diag *diag)
{
    sweep_list_points(sweep);
    if (sweep->task)
        return slurm_run_task(sweep, interruption, diag) ? 0 : EXIT_RUN_FAILED;
    if (!commands_check(sweep, diag))
        return EXIT_BAD_INPUT;
    if (sweep->only_lists)
        return list_commands(sweep, diag);
    struct results results = {sweep};
    if (!prepare(&results, diag))
        return EXIT_BAD_INPUT;
    bool has_run = run_points(&results, interruption, diag);
    return results_write(&results, diag) && has_run ? conclude(&results) : EXIT_RUN_FAILED;
}

int main(int argc, char **argv)
{
    static struct sweep sweep; /* it lasts as long as we do */
    struct diag diag = {.origin.file = "smpisweep"};
    int interruption = 0;
    int status = argc > 0 && arguments_parse(&sweep, argv + 1, &diag)
                     ? run(&sweep, &interruption, &diag)
                     : EXIT_BAD_INPUT;
    diag_print(&diag);
    if (interruption)
        pool_die_of(interruption);
    return status;
}
