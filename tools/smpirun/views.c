#include "views.h"

#include "platform/machine.h"
#include "process/machine_speed.h"
#include "report/output_file.h"

static bool write_graph(const struct platform *platform, const char *path, struct diag *diag)
{
    struct output_file file = {0};
    if (!output_open(&file, text_equals(path, "-") ? "/dev/stdout" : path, diag))
        return false;
    graphviz_write(platform, file.stream);
    return output_commit(&file, diag);
}

bool views_show(struct launch *launch, struct diag *diag)
{
    struct machine machine = {0};
    bool valid = machine_load(&machine, launch, NULL, builtin_core_speed(launch), diag);
    if (valid && launch->config.show_map)
        machine_print_map(&machine);
    if (valid && launch->action == LAUNCH_DESCRIBE)
        describe_platform(&machine.platform);
    valid = valid && (!launch->route[0] || describe_route(&machine.platform, launch->route, diag));
    if (fflush(stdout) != 0)
        valid = diag_error(diag, COMMAND_LINE, "cannot write to standard output");
    valid = valid && (!launch->graphviz || write_graph(&machine.platform, launch->graphviz, diag));
    machine_destroy(&machine);
    return valid;
}
