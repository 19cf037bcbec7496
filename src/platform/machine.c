#include "platform/machine.h"

#include "base/lines.h"
#include "platform/builtin.h"
#include "platform/script.h"
#include "platform/xml.h"

#include <string.h>

static bool load_hostfile(struct hostfile *hostfile, const char *directory, struct diag *diag)
{
    FILE *file = input_open(directory, hostfile->name, "hostfile", diag);
    bool valid = file && hostfile_read(hostfile, file, diag);
    if (file)
        fclose(file);
    return valid;
}

static bool load_platform(struct platform *platform, struct launch *launch, struct source source,
                          struct diag *diag)
{
    const char *extension = strrchr(source.name, '.');
    if (extension && words_include(".so .dylib", extension)) {
        diag_error(diag, (struct place){source.name, 0}, "a library cannot serve as a platform");
        return diag_hint(diag, "describe the machine in XML or Lua");
    }
    FILE *file = input_open(source.directory, source.name, "platform", diag);
    if (!file)
        return false;
    bool valid =
        extension && strcasecmp(extension, ".lua") == 0
            ? platform_read_lua(platform, file, source, launch->config.script_seconds, diag)
            : platform_read_xml(platform, file, source, diag);
    fclose(file);
    if (!valid || platform->settings.count == 0)
        return valid;
    diag->origin = (struct place){source.name, 0};
    valid = config_underlay(&launch->config, (const char *const *)platform->settings.items,
                            platform->settings.count / 2, launch->defaults, diag);
    diag->origin = COMMAND_LINE;
    platform_configure(platform, &launch->config);
    return valid;
}

static bool place_ranks(struct machine *machine, const struct config *config,
                        struct hostfile *hostfile, struct diag *diag)
{
    if (!hostfile)
        return place_by_rule(&machine->hosts, &machine->platform, config->placement, config->ranks,
                             diag);
    return hostfile_find_hosts(hostfile, &machine->platform, diag) &&
           place_by_hostfile(&machine->hosts, hostfile, config->ranks, diag);
}

static int spare_ranks(const struct machine *machine, const struct config *config, int ranks)
{
    enum { USUAL_SPARE_RANKS = 4096 };
    if (config->universe_size)
        return (int)max_int64(config->universe_size - ranks, 0);
    return machine->may_spawn ? (int)min_int64(USUAL_SPARE_RANKS, MAX_RANKS - ranks) : 0;
}

/* Spawned ranks go where more ranks at the start would have gone. */
static void place_universe(struct machine *machine, const struct launch *launch,
                           const struct hostfile *hostfile)
{
    int ranks = (int)machine->hosts.count;
    machine->spare_ranks = spare_ranks(machine, &launch->config, ranks);
    if (machine->spare_ranks == 0)
        return;
    struct diag unshown = {0};
    if (hostfile)
        place_by_hostfile(&machine->universe, hostfile, ranks + machine->spare_ranks, &unshown);
    else
        place_by_rule(&machine->universe, &machine->platform,
                      launch->platform ? launch->config.placement : PLACE_BY_CORES,
                      ranks + machine->spare_ranks, &unshown);
    diag_clear(&unshown);
}

bool machine_load(struct machine *machine, struct launch *launch, const char *directory,
                  double builtin_speed, struct diag *diag)
{
    const struct config *config = &launch->config;
    struct changes changes = {0};
    platform_init(&machine->platform, config);
    bool valid = changes_parse(&changes, &launch->changes, diag) &&
                 (!launch->platform ||
                  load_platform(&machine->platform, launch,
                                (struct source){launch->platform, directory, &changes}, diag));
    struct hostfile hostfile = {.name = valid ? config->hostfile : ""};
    struct hostfile *given = *hostfile.name ? &hostfile : NULL;
    struct builtin_platform builtin = {launch->bandwidth, launch->latency, builtin_speed,
                                       config->ranks,     given,           &changes};
    builtin.spare_ranks = spare_ranks(machine, config, config->ranks ? config->ranks : 1);
    valid = valid && (!given || load_hostfile(given, directory, diag)) &&
            (launch->platform
                 ? place_ranks(machine, config, given, diag)
                 : platform_make_builtin(&machine->platform, &machine->hosts, &builtin, diag));
    if (valid)
        place_universe(machine, launch, given);
    hostfile_destroy(&hostfile);
    changes_destroy(&changes);
    return valid;
}

void machine_destroy(struct machine *machine)
{
    platform_destroy(&machine->platform);
    vector_free(&machine->hosts);
    vector_free(&machine->universe);
}

void machine_print_map(const struct machine *machine)
{
    for (size_t rank = 0; rank < machine->hosts.count; rank++)
        fprintf(stderr, "[rank %zu] -> %s\n", rank,
                platform_host_name(&machine->platform, machine->hosts.items[rank]).text);
}
