/* smpirun: checks the command line, and starts the program with our library in front of it. */
#include "base/command_line.h"
#include "base/handover.h"
#include "base/install_path.h"
#include "base/version.h"
#include "binary.h"
#include "help.h"
#include "report/trace/trace.h"
#include "shared/file_clash.h"
#include "shared/program_path.h"
#include "supervise.h"
#include "views.h"
#include "wrapper.h"

/* SimGrid's users may name its own program for replays. */
static void choose_replayer(struct launch *launch, struct diag *diag)
{
    if (launch->program.count > 0)
        diag_notice(diag, COMMAND_LINE, "%s is not run: -replay needs no program",
                    launch->program.items[0]);
    diag_print(diag);
    launch->program.count = 0;
    vector_push(&launch->program, install_path("lib/maquette-replay"));
}

static bool check_outputs(const struct launch *launch, struct diag *diag)
{
    char *program = launch->program.count > 0 ? locate_program(launch->program.items[0]) : NULL;
    text_list inputs = {0};
    text_list outputs = {0};
    vector_push(&inputs, program);
    add_launch_inputs(&inputs, launch);
    vector_push(&outputs, (char *)launch->graphviz);
    if (trace_is_wanted(&launch->config))
        vector_push(&outputs, (char *)trace_name(&launch->config));
    vector_each (report, &launch->reports)
        vector_push(&outputs, *report);
    bool are_apart = outputs_are_apart(&outputs, &inputs, diag);
    vector_free(&inputs);
    vector_free(&outputs);
    memory_free(program);
    return are_apart;
}

static int run(struct launch *launch, struct diag *diag)
{
    if (*launch->config.replay)
        choose_replayer(launch, diag);
    if (launch->program.count == 0) {
        diag_error(diag, COMMAND_LINE, "no program to run");
        diag_hint(diag, "smpirun -np 4 ./program; smpirun --help tells more");
        return EXIT_BAD_INPUT;
    }
    if (!binary_check(&launch->program, diag))
        return EXIT_BAD_INPUT;
    char *libraries = install_path("lib");
    handover_send(&launch->our_words, libraries);
    memory_free(libraries);
    text_list command = {0};
    int status = wrapper_make_command(launch, &command, diag)
                     ? supervise(command.items, launch, diag)
                     : EXIT_BAD_INPUT;
    vector_free(&command);
    return status;
}

int main(int argc, char **argv)
{
    struct launch launch = {0};
    struct diag diag = {0};
    int status =
        launch_parse(&launch, argv + 1, (size_t)argc - 1, &diag) && check_outputs(&launch, &diag)
            ? 0
            : EXIT_BAD_INPUT;
    diag_print(&diag);
    if (status == 0 && launch.action == LAUNCH_HELP)
        help_print();
    else if (status == 0 && launch.action == LAUNCH_HELP_COLLECTIVES)
        help_print_collectives();
    else if (status == 0 && launch.action == LAUNCH_VERSION)
        puts(MAQUETTE_VERSION_TEXT);
    else if (status == 0 && views_are_wanted(&launch))
        status = views_show(&launch, &diag) ? 0 : EXIT_BAD_INPUT;
    else if (status == 0)
        status = run(&launch, &diag);
    diag_print(&diag);
    launch_destroy(&launch);
    return status;
}
