/* smpicoll: times every algorithm of a collective, with no program to write. */
#include "arguments.h"
#include "outputs.h"
#include "report/output_file.h"
#include "shared/file_clash.h"
#include "shared/pool.h"

struct output {
    const char *path;
    study_writer *write;
    struct output_file file;
};

static bool has_lost_a_trial(const struct study *study)
{
    vector_each (series, &study->series)
        for (size_t i = 0; i < study->sizes.count; i++)
            vector_each (entrant, &series->contests[i].entrants)
                if (entrant->result.outcome == TRIAL_LOST)
                    return true;
    return false;
}

static bool open_all(const struct study *study, struct output *outputs, size_t count,
                     struct diag *diag)
{
    text_list inputs = {0};
    text_list paths = {0};
    add_launch_inputs(&inputs, &study->venues.items[0]->launch);
    for (size_t i = 0; i < count; i++)
        vector_push(&paths, (char *)outputs[i].path);
    bool is_ready = outputs_are_apart(&paths, &inputs, diag);
    for (size_t i = 0; is_ready && i < count; i++)
        is_ready = !outputs[i].path || output_open(&outputs[i].file, outputs[i].path, diag);
    vector_free(&inputs);
    vector_free(&paths);
    return is_ready;
}

/* Returns the exit status. */
static int write_all(const struct study *study, struct output *outputs, size_t count,
                     struct diag *diag)
{
    bool is_written = true;
    for (struct output *output = outputs; output < outputs + count; output++) {
        if (output->path) {
            output->write(output->file.stream, study);
            is_written &= output_commit(&output->file, diag);
        }
    }
    write_rankings(stdout, study);
    if (fflush(stdout) != 0)
        is_written = diag_error(diag, COMMAND_LINE, "cannot write to standard output");
    return is_written && !has_lost_a_trial(study) ? 0 : EXIT_RUN_FAILED;
}

int main(int argc, char **argv)
{
    static struct study study; /* it lasts as long as we do */
    struct output_paths paths = {0};
    struct diag diag = {.origin.file = "smpicoll"};
    bool is_ready = argc > 0 && arguments_parse(&study, &paths, argv + 1, &diag);
    struct output outputs[] = {{paths.table, write_csv},
                               {paths.page, write_page},
                               {paths.rules, write_rules},
                               {paths.open_mpi_rules, write_open_mpi_rules}};
    is_ready = is_ready && open_all(&study, outputs, LENGTH(outputs), &diag);
    diag_print(&diag);

    int interruption = is_ready ? study_run(&study, &diag) : 0;
    int status = is_ready && !interruption ? write_all(&study, outputs, LENGTH(outputs), &diag)
                                           : EXIT_BAD_INPUT;
    for (size_t i = 0; i < LENGTH(outputs); i++)
        output_discard(&outputs[i].file);
    diag_print(&diag);
    if (interruption)
        pool_die_of(interruption);
    return status;
}
