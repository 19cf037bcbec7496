/* smpicalibrate: fits a platform file to measurements of a real machine. */
#include "base/install_path.h"
#include "base/text.h"
#include "outputs.h"
#include "platform/platform.h"
#include "process/machine_speed.h"
#include "report/output_file.h"
#include "report/quantity.h"
#include "shared/file_clash.h"
#include "shared/flags.h"

#include <errno.h>
#include <string.h>

enum { DEFAULT_HOSTS = 64 };

/* A machine that is simulated without its computation shows a speed beyond this. */
#define FASTEST_CORE 1e13

struct invocation {
    const char *output, *plot;
    int hosts, cores; /* 0 if not given */
    bool wants_source;
    struct measurements files[REACHES];
    size_t file_count;
};

#define FIELD(name) offsetof(struct invocation, name)

static const struct command_flag flags[] = {
    {"-o", "FILE", "The platform; standard output by default.", TAKES_TEXT, FIELD(output)},
    {"-plot", "FILE", "A page that shows the fit and its error.", TAKES_TEXT, FIELD(plot)},
    {"-hosts", "N", "The platform's hosts: 64, or 1 if one node was measured.", TAKES_COUNT,
     FIELD(hosts)},
    {"-cores", "N", "Of each host; by default, as many as were found.", TAKES_COUNT, FIELD(cores)},
    {"-source", NULL, "Print the measuring program.", TAKES_NOTHING, FIELD(wants_source)},
    {0},
};

static const struct command_syntax syntax = {
    "usage: smpicalibrate [flags] MEASUREMENTS.csv [MEASUREMENTS.csv]\n"
    "\n"
    "Fits a platform file to what a small program has measured under a real MPI.",
    "For example:\n"
    "  smpicalibrate -source > measure.c\n"
    "  mpicc -O2 measure.c -o measure          # on the real machine\n"
    "  mpiexec -np 2 ./measure one.csv         # both ranks on one node\n"
    "  mpiexec -np 2 -ppn 1 ./measure two.csv  # on two nodes\n"
    "  smpicalibrate one.csv two.csv -o machine.xml -plot fit.html",
    flags};

static bool print_source(struct diag *diag)
{
    char *path = install_path("share/maquette/measure.c");
    FILE *source = fopen(path, "re");
    if (!source)
        diag_error(diag, COMMAND_LINE, "cannot read %s: %s", path, strerror(errno));
    memory_free(path);
    if (!source)
        return false;
    for (int byte = 0; (byte = getc(source)) != EOF;)
        putchar(byte);
    fclose(source);
    return true;
}

static bool read_files(struct invocation *invocation, const text_list *paths, struct diag *diag)
{
    vector_each (path, paths) {
        if (text_equals(*path, "--"))
            continue;
        if (invocation->file_count == REACHES)
            return diag_error(diag, COMMAND_LINE, "%s is a third file of measurements", *path) ||
                   diag_hint(diag, "give one from one node, one from two, and the output after -o");
        if (!measurements_read(&invocation->files[invocation->file_count++], *path, diag))
            return false;
    }
    return invocation->file_count > 0 || diag_error(diag, COMMAND_LINE, "no measurements to fit") ||
           diag_hint(diag, "smpicalibrate -help tells how to make them");
}

static bool describe(struct calibrated_machine *machine, const struct invocation *invocation,
                     struct diag *diag)
{
    struct link_fit *links = machine->model.links;
    for (size_t i = 0; i < invocation->file_count; i++) {
        const struct measurements *file = &invocation->files[i];
        struct link_fit *link = &links[file->nodes == 1 ? WITHIN_NODE : BETWEEN_NODES];
        if (link->measurements)
            return diag_error(diag, COMMAND_LINE, "%s and %s were both measured on %s",
                              link->measurements->path, file->path,
                              file->nodes == 1 ? "one node" : "two nodes") ||
                   diag_hint(diag, "your launcher places the ranks: try -ppn 1, or srun -N 2");
        link->measurements = file;
        machine->speed = max_double(machine->speed, file->speed);
        machine->cores = (int)file->cores;
    }
    bool has_network = links[BETWEEN_NODES].measurements;
    machine->hosts = invocation->hosts ? invocation->hosts : has_network ? DEFAULT_HOSTS : 1;
    machine->cores = invocation->cores ? invocation->cores : machine->cores;
    if (machine->hosts > MAX_HOSTS)
        return diag_error(diag, COMMAND_LINE, "a platform may have %d hosts", MAX_HOSTS);
    if (!has_network && machine->hosts > 1)
        return diag_error(diag, COMMAND_LINE, "%d hosts need a network, and none was measured",
                          machine->hosts) ||
               diag_hint(diag, "measure on two nodes too");
    if (!links[WITHIN_NODE].measurements)
        diag_notice(diag, COMMAND_LINE,
                    "nothing was measured on one node: the loopback is the default");
    if (machine->speed > FASTEST_CORE) {
        diag_notice(diag, COMMAND_LINE, "computation took no time: cores get this machine's speed");
        machine->speed = machine_speed();
    }
    return true;
}

static void print_errors(const struct model *model)
{
    for (enum reach reach = 0; reach < REACHES; reach++) {
        const struct link_fit *link = &model->links[reach];
        if (!link->measurements)
            continue;
        struct fit_errors errors = model_errors(model, reach);
        fprintf(stderr, "%s: %s, %s; median error %.1f %% over %zu sizes, worst %.1f %%.\n",
                reach_names[reach],
                quantity_text(model_ping_pong(model, reach, 1), QUANTITY_SECONDS).text,
                quantity_text(link->bandwidth, QUANTITY_BANDWIDTH).text, 100 * errors.median,
                link->measurements->sizes.count, 100 * errors.worst);
    }
}

static bool calibrate(const struct invocation *invocation, struct diag *diag)
{
    static struct calibrated_machine machine;
    struct output_file platform = {0};
    struct output_file plot = {0};
    bool is_done = describe(&machine, invocation, diag) &&
                   (!invocation->output || output_open(&platform, invocation->output, diag)) &&
                   (!invocation->plot || output_open(&plot, invocation->plot, diag));
    if (is_done) {
        model_fit(&machine.model);
        print_errors(&machine.model);
        write_platform(invocation->output ? platform.stream : stdout, &machine);
        if (invocation->plot)
            write_plots(plot.stream, &machine);
        is_done = (!invocation->output || output_commit(&platform, diag)) &&
                  (!invocation->plot || output_commit(&plot, diag));
    }
    output_discard(&platform);
    output_discard(&plot);
    return is_done;
}

static bool check_outputs(const struct invocation *invocation, const text_list *inputs,
                          struct diag *diag)
{
    char *paths[] = {(char *)invocation->output, (char *)invocation->plot};
    return outputs_are_apart(&(text_list){.items = paths, .count = LENGTH(paths)}, inputs, diag);
}

int main(int argc, char **argv)
{
    static struct invocation invocation;
    struct diag diag = {.origin.file = "smpicalibrate"};
    text_list paths = {0};
    bool is_done = flags_parse(&syntax, &invocation, argv + (argc > 0), &paths, &diag) &&
                   (invocation.wants_source ? print_source(&diag)
                                            : check_outputs(&invocation, &paths, &diag) &&
                                                  read_files(&invocation, &paths, &diag) &&
                                                  calibrate(&invocation, &diag));
    vector_free(&paths);
    if (fflush(stdout) != 0 || ferror(stdout))
        is_done = diag_error(&diag, COMMAND_LINE, "cannot write the output: %s", strerror(errno));
    diag_print(&diag);
    return is_done ? 0 : EXIT_BAD_INPUT;
}
