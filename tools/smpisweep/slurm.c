#include "slurm.h"

#include "base/install_path.h"
#include "local.h"
#include "record.h"
#include "report/output_file.h"
#include "shared/pool.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* As sbatch names it: a number, and a cluster if there are several. */
struct array {
    char id[128];
    const char *cluster;
};

static char *slurm_file(const struct sweep *sweep, const char *name)
{
    return text_format("%s/" SLURM_FOLDER "/%s", sweep->folder, name);
}

/* Returns what a command of Slurm's has printed, or null if it failed. Frees the words. */
static char *ask(text_list *words)
{
    char *command = text_for_shell_all(words);
    FILE *answer = popen(command, "re");
    memory_free(command);
    text_list_free(words);
    if (!answer)
        return NULL;
    char *text = text_copy("");
    char piece[BUFSIZ];
    for (size_t count = 0; (count = fread(piece, 1, sizeof piece, answer)) > 0;)
        text_append(&text, "%.*s", (int)count, piece);
    if (pclose(answer) == 0)
        return text;
    memory_free(text);
    return NULL;
}

/* Frees the path. */
static bool write_text(char *path, const char *text, struct diag *diag)
{
    struct output_file file;
    bool is_open = output_open(&file, path, diag);
    memory_free(path);
    if (is_open)
        fputs(text, file.stream);
    return is_open && output_commit(&file, diag);
}

/* sbatch reads no directive after the first command, so the user's text can hold none. */
static bool write_script(const struct sweep *sweep, struct diag *diag)
{
    char *directory = getcwd(NULL, 0);
    if (!directory)
        return diag_error(diag, COMMAND_LINE, "the working directory is gone");
    char *script =
        text_format("#!/bin/sh\n#SBATCH --job-name=smpisweep\n#SBATCH --ntasks=1\n"
                    "cd %s || exit\nexec %s -task \"$SLURM_ARRAY_TASK_ID\" %s\n",
                    text_for_shell(directory), text_for_shell(install_path("bin/smpisweep")),
                    text_for_shell_all(&sweep->own_words));
    free(directory);
    return write_text(slurm_file(sweep, "job.sh"), script, diag);
}

/* Such as "0-3,7"; null if no task has work. */
static char *tasks_with_work(const struct sweep *sweep)
{
    size_t tasks = (size_t)sweep->tasks;
    bool *has_work = memory_zeroed(tasks + 1, sizeof *has_work);
    for (size_t i = 0; i < sweep->listed.count; i++)
        has_work[i % tasks] |= !sweep->listed.items[i]->is_done;
    char *ranges = NULL;
    for (size_t i = 0; i < tasks; i++) {
        if (has_work[i] && (i == 0 || !has_work[i - 1]))
            text_append(&ranges, "%s%zu", ranges ? "," : "", i);
        else if (has_work[i] && !has_work[i + 1])
            text_append(&ranges, "-%zu", i);
    }
    memory_free(has_work);
    return ranges;
}

/* Slurm looks for patterns in the whole path, and has no way to write a backslash there. */
static char *log_option(const char *folder)
{
    char *path = realpath(folder, NULL);
    bool can_be_named = path && !strchr(path, '\\');
    char *option = text_copy("--output=");
    for (const char *byte = path; can_be_named && *byte; byte++)
        text_append(&option, *byte == '%' ? "%%%c" : "%c", *byte);
    text_append(&option, "%s", can_be_named ? "/%A_%a.log" : "/dev/null");
    free(path);
    return option;
}

bool slurm_submit(const struct sweep *sweep, struct diag *diag)
{
    char *tasks = tasks_with_work(sweep);
    if (!tasks)
        return true;
    char *folder = slurm_file(sweep, "");
    if (!make_folder(folder, diag) || !write_script(sweep, diag))
        return false;
    if (sweep->width > 0)
        text_append(&tasks, "%%%d", sweep->width);
    text_list words = text_split("sbatch --parsable", " ");
    vector_push(&words, log_option(folder));
    vector_each (option, &sweep->sbatch_options)
        vector_push(&words, text_copy(*option));
    vector_push(&words, text_format("--array=%s", tasks));
    vector_push(&words, text_format("%s%sjob.sh", *folder == '/' ? "" : "./", folder));
    char *id = ask(&words);
    if (id && strtol(id, NULL, 10) > 0)
        return write_text(slurm_file(sweep, "queued"), id, diag);
    diag_error(diag, COMMAND_LINE, "sbatch has not taken the job array");
    return diag_hint(diag, "-sbatch OPTION gives it an option, and -tasks N a smaller array");
}

/* False if none has been submitted since the last one ended. */
static bool find_array(const struct sweep *sweep, struct array *array)
{
    char *path = slurm_file(sweep, "queued");
    FILE *file = fopen(path, "re");
    memory_free(path);
    if (!file)
        return false;
    bool has_id = fgets(array->id, sizeof array->id, file) != NULL;
    fclose(file);
    char *rest = has_id ? text_trim(array->id) : NULL;
    strsep(&rest, ";");
    array->cluster = rest;
    return has_id;
}

enum standing { IN_QUEUE, ENDED, UNKNOWN };

/* Asked about one job, squeue fails once Slurm has forgotten it, just as when Slurm is down. */
static enum standing standing_of(const struct sweep *sweep, const struct array *array)
{
    text_list words = text_split(
        "squeue --all --noheader --format=%F --states=PD,CF,R,CG,S,ST,RQ,RH,RF,RS,SI,SO,RD", " ");
    vector_push(&words, text_format("--user=%d", (int)getuid()));
    if (array->cluster)
        vector_push(&words, text_format("--clusters=%s", array->cluster));
    char *answer = ask(&words);
    if (!answer)
        return UNKNOWN;
    text_list ids = text_split(answer, "\n");
    bool is_queued = false;
    vector_each (id, &ids)
        is_queued |= text_equals(*id, array->id);
    text_list_free(&ids);
    memory_free(answer);
    if (!is_queued)
        unlink(slurm_file(sweep, "queued"));
    return is_queued ? IN_QUEUE : ENDED;
}

static bool refuse_unknown(const struct sweep *sweep, const struct array *array, struct diag *diag)
{
    diag_error(diag, COMMAND_LINE, "squeue cannot tell whether the job array %s has ended",
               array->id);
    return diag_hint(diag, "try again later; if it has ended, remove %s",
                     slurm_file(sweep, "queued"));
}

bool slurm_check_idle(const struct sweep *sweep, struct diag *diag)
{
    struct array array;
    enum standing standing = find_array(sweep, &array) ? standing_of(sweep, &array) : ENDED;
    if (standing == UNKNOWN)
        return refuse_unknown(sweep, &array, diag);
    return standing == ENDED ||
           diag_error(diag, COMMAND_LINE, "%s has a job array in the queue: scancel %s stops it",
                      sweep->table_path, array.id);
}

static bool collect_point(struct results *results, struct sweep_point *point, struct diag *diag)
{
    char *from = point_file(point, UNCOLLECTED_RECORD);
    char *to = point_file(point, RECORD);
    bool valid = record_read(results->sweep, from, diag) == point ||
                 diag_hint(diag, "-restart runs every point again");
    if (valid && rename(from, to) != 0)
        valid = diag_error(diag, COMMAND_LINE, "cannot write %s: %s", to, strerror(errno));
    memory_free(from);
    memory_free(to);
    return valid && results_add(results, point, diag);
}

static bool collect(struct results *results, struct diag *diag)
{
    vector_each (point, &results->sweep->listed)
        if (!(*point)->is_done && record_exists(*point, UNCOLLECTED_RECORD) &&
            !collect_point(results, *point, diag))
            return false;
    results_refresh(results);
    return true;
}

bool slurm_follow(struct results *results, int *interruption, struct diag *diag)
{
    enum { LONGEST_PAUSE_SECONDS = 30, MAX_SILENCES = 10 };
    const struct sweep *sweep = results->sweep;
    struct array array;
    enum standing standing = find_array(sweep, &array) ? standing_of(sweep, &array) : ENDED;
    if (standing == IN_QUEUE)
        fprintf(stderr,
                "Waiting for the job array %s, which goes on if you leave: the same command comes "
                "back to it,\nand scancel %s stops it.\n",
                array.id, array.id);
    double pause = 0.25; /* it grows, to spare the controller */
    for (int silences = 0; collect(results, diag);) {
        if (standing == ENDED)
            return true;
        silences = standing == UNKNOWN ? silences + 1 : 0;
        if (silences == MAX_SILENCES)
            return refuse_unknown(sweep, &array, diag);
        *interruption = pool_pause(pause);
        if (*interruption)
            return true;
        pause = min_double(pause * 1.2, LONGEST_PAUSE_SECONDS);
        standing = standing_of(sweep, &array);
    }
    return false;
}

bool slurm_run_task(const struct sweep *sweep, int *interruption, struct diag *diag)
{
    int64_t task = 0;
    if (!text_to_integer(sweep->task, 0, sweep->tasks - 1, &task))
        return diag_error(diag, COMMAND_LINE, "there is no task \"%s\"", sweep->task);
    point_list points = {0};
    for (size_t i = (size_t)task; i < sweep->listed.count; i += (size_t)sweep->tasks) {
        struct sweep_point *point = sweep->listed.items[i];
        if (!record_exists(point, UNCOLLECTED_RECORD) && !record_exists(point, RECORD))
            vector_push(&points, point);
    }
    bool is_written = local_run(sweep, &points, NULL, interruption, diag);
    vector_free(&points);
    return is_written;
}
