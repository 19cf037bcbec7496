#include "smpi/api/run_report.h"

#include "base/version.h"
#include "report/critical_path.h"
#include "report/profile.h"
#include "report/trace/trace.h"
#include "report/traffic.h"
#include "smpi/api/assumptions.h"
#include "smpi/api/energy_report.h"
#include "smpi/colls/selection.h"
#include "smpi/core/record.h"

#include <stdlib.h>
#include <string.h>

static void add_word(char **command, const char *word)
{
    char *quoted = text_for_shell(word);
    text_append(command, " %s", quoted);
    memory_free(quoted);
}

/* With what the run took from its surroundings, so that it gives the same anywhere. */
static char *command_of(const struct run_report *report)
{
    const struct launch *launch = report->launch;
    const struct world *world = &report->job->world;
    const struct program *program = report->job->program;
    char *command = NULL;
    if (world->teams.is_used && world->teams.default_threads > 1)
        text_append(&command, "OMP_NUM_THREADS=%d ", world->teams.default_threads);
    text_append(&command, "smpirun");
    if (launch->defaults == getenv("SMPI_DEFAULTS") && launch->defaults) {
        add_word(&command, "-defaults");
        add_word(&command, launch->defaults);
    }
    if (world->config->host_speed == CONFIG_UNSET && world->real_speed > 0)
        text_append(&command, " --cfg=smpi/host-speed:%.15gf", world->real_speed);
    vector_each (word, &launch->our_words)
        add_word(&command, *word);
    for (int i = 0; !*world->config->replay && i < program->argc; i++)
        add_word(&command, program->argv[i]);
    return command;
}

static bool open_reports(struct run_report *report, struct diag *diag)
{
    vector_each (name, &report->launch->reports) {
        if (!report_writer_for(*name)) {
            diag_error(diag, COMMAND_LINE, "the name \"%s\" tells no format of report", *name);
            return diag_hint(diag, "end it with .html or .json");
        }
        char *path = text_path(report->directory, *name);
        vector_push(&report->files, (struct output_file){0});
        bool is_open = output_open(&vector_last(&report->files), path, diag);
        memory_free(path);
        if (!is_open)
            return false;
    }
    return true;
}

static bool open_stream(struct run_report *report, struct diag *diag)
{
    struct world *world = &report->job->world;
    struct stream *stream = world->stream = &report->stream;
    stream_init(stream, &world->sim, world->platform, world->size, world->capacity);
    for (int rank = 0; rank < world->size; rank++)
        stream_add_rank(stream, world->ranks[rank].host);
    if (report->launch->explains)
        stream_add_listener(stream, critical_path_create(stream, &world->network));
    if (report->files.count > 0) {
        stream_add_listener(stream, profile_create(stream));
        stream_add_listener(stream, traffic_create(stream, world->platform->links));
    }
    if (!trace_is_wanted(world->config))
        return true;
    struct trace_request request = {stream, world->config, report->directory, command_of(report)};
    struct listener *trace = trace_create(&request, diag);
    if (trace)
        stream_add_listener(stream, trace);
    world->records_posts = stream->wants_posts;
    return trace;
}

bool run_report_open(struct run_report *report, struct job *job, const struct launch *launch,
                     const struct handover *handover, struct diag *diag)
{
    const struct config *config = job->world.config;
    report->job = job;
    handover_show_clock(&job->world.sim.now);
    report->launch = launch;
    report->directory = handover->directory;
    report->shows_summary = handover->is_from_smpirun && config->show_summary;
    bool needs_stream = launch->reports.count > 0 || launch->explains || trace_is_wanted(config);
    if (needs_stream || report->shows_summary || config->plugin != PLUGIN_NONE)
        job->world.tally = &report->tally;
    return open_reports(report, diag) && (!needs_stream || open_stream(report, diag));
}

static void describe_real_machine(const struct world *world, struct findings *findings)
{
    const struct config *config = world->config;
    bool is_measured = config->host_speed == CONFIG_UNSET;
    double speed = is_measured ? world->real_speed : config->host_speed;
    const char *computation = *config->replay                ? "replayed"
                              : config->simulate_computation ? "measured"
                                                             : "not measured";
    if (speed == 0)
        findings_line(findings, "Computation %s; the real machine's speed was not needed.",
                      computation);
    else
        findings_line(findings, "Computation %s; real machine: %g %sflop/s (%s).", computation,
                      speed >= 1e8 ? speed / 1e9 : speed, speed >= 1e8 ? "G" : "",
                      is_measured ? "measured" : "smpi/host-speed");
}

static void describe_run(const struct run_report *report, struct findings *findings)
{
    const struct world *world = &report->job->world;
    const char *platform = report->launch->platform;
    findings_number(findings, "simulated_time", "Simulated time", world->sim.now, QUANTITY_SECONDS);
    findings_number(findings, "ranks", "Ranks", world->size, QUANTITY_NUMBER);
    findings_number(findings, "hosts", NULL, world->hosts_used, QUANTITY_NUMBER);
    findings_line(findings, "%d rank%s on %d host%s of %s; network model %s, selector %s.",
                  world->size, plural(world->size), world->hosts_used, plural(world->hosts_used),
                  platform ? platform : "the built-in platform", world->config->network_model,
                  world->config->selector);
    describe_real_machine(world, findings);
    assumptions_describe(world, findings);
    automatic_describe(&world->collectives->automatic, findings);
    tally_describe(&report->tally, world->size, findings);
    energy_describe(world, findings);
}

static void describe_settings(const struct run_report *report, int status,
                              struct findings *findings)
{
    static const struct column columns[] = {{"key", "Option", .is_text = true},
                                            {"value", "Value", .is_text = true}};
    const struct config *config = report->job->world.config;
    findings->title = *config->replay ? config->replay : report->job->program->argv[0];
    if (status != 0)
        findings_line(findings, "The run failed, with exit status %d.", status);
    findings_number(findings, "exit_status", NULL, status, QUANTITY_NUMBER);
    findings_text(findings, "version", NULL, MAQUETTE_VERSION);
    findings_text(findings, "directory", NULL, report->directory ? report->directory : "");
    char *command = command_of(report);
    findings_text(findings, "command", "To run it again", command);
    memory_free(command);
    struct table *table =
        FINDINGS_TABLE(findings, "settings", "Settings",
                       "Every option that had a value, defaults included.", columns);
    for (int option = 0; option < OPTION_COUNT; option++) {
        if (!config->texts[option] || !*config->texts[option])
            continue;
        char *key = text_copy(config_help(option).keys);
        key[strcspn(key, " ")] = '\0';
        table_text(table, key);
        table_text(table, config->texts[option]);
        memory_free(key);
    }
}

static bool write_files(struct run_report *report, int status, struct diag *diag)
{
    struct findings *findings = &report->findings;
    bool are_written = true;
    for (struct listener *next = report->stream.listeners; next; next = next->next)
        are_written &= next->finish(next, findings, diag);
    if (report->files.count > 0)
        describe_settings(report, status, findings);
    vector_each (file, &report->files) {
        report_writer_for(file->path)(file->stream, findings);
        are_written &= output_commit(file, diag);
    }
    return are_written;
}

int run_report_close(struct run_report *report, int status)
{
    struct world *world = &report->job->world;
    struct findings *findings = &report->findings;
    if (!world->tally)
        return status;
    report->stream.is_cut_short = world->sim.live_actors > 0;
    for (int rank = 0; report->stream.is_cut_short && rank < world->size; rank++)
        if (world->ranks[rank].stage != RANK_EXITED)
            record_exit(&world->ranks[rank]);
    describe_run(report, findings);

    size_t summary_lines = findings->lines.count;
    struct diag diag = {0};
    bool are_written = write_files(report, status, &diag);
    diag_print(&diag);
    if (findings->explanation)
        fputs(findings->explanation, stderr);
    if (report->shows_summary && !report->stream.is_cut_short) {
        for (size_t line = 0; line < summary_lines; line++)
            fprintf(stderr, "%s\n", findings->lines.items[line]);
        fprintf(stderr, "Simulated time: %.9g seconds.\n", world->sim.now);
    }
    return status || are_written ? status : EXIT_RUN_FAILED;
}
