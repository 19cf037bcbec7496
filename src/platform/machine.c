#include "platform/machine.h"

#include "platform/builtin.h"
#include "platform/xml.h"

#include <errno.h>
#include <string.h>

static FILE *open_input(const char *directory, const char *name, const char *what,
                        struct diag *diag)
{
    char *path =
        directory && *name != '/' ? text_format("%s/%s", directory, name) : text_copy(name);
    FILE *file = fopen(path, "re");
    if (!file)
        diag_error(diag, (struct place){name, 0}, "cannot open the %s: %s", what, strerror(errno));
    memory_free(path);
    return file;
}

static bool load_hostfile(struct hostfile *hostfile, const char *directory, struct diag *diag)
{
    FILE *file = open_input(directory, hostfile->name, "hostfile", diag);
    bool valid = file && hostfile_read(hostfile, file, diag);
    if (file)
        fclose(file);
    return valid;
}

static bool load_platform(struct platform *platform, const char *directory, const char *name,
                          struct diag *diag)
{
    const char *extension = strrchr(name, '.');
    if (extension && (text_equals(extension, ".lua") || text_equals(extension, ".so")))
        return diag_error(diag, (struct place){name, 0}, "this version reads only XML platforms");
    FILE *file = open_input(directory, name, "platform", diag);
    bool valid = file && platform_read_xml(platform, file, name, diag);
    if (file)
        fclose(file);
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

bool machine_load(struct machine *machine, const struct launch *launch, const char *directory,
                  double builtin_speed, struct diag *diag)
{
    const struct config *config = &launch->config;
    platform_init(&machine->platform, config);
    struct hostfile hostfile = {.name = config->hostfile};
    struct hostfile *given = *hostfile.name ? &hostfile : NULL;
    struct builtin_platform builtin = {launch->bandwidth, launch->latency, builtin_speed,
                                       config->ranks, given};
    bool valid = (!given || load_hostfile(given, directory, diag)) &&
                 (launch->platform
                      ? load_platform(&machine->platform, directory, launch->platform, diag) &&
                            place_ranks(machine, config, given, diag)
                      : platform_make_builtin(&machine->platform, &machine->hosts, &builtin, diag));
    hostfile_destroy(&hostfile);
    return valid;
}

void machine_destroy(struct machine *machine)
{
    platform_destroy(&machine->platform);
    vector_free(&machine->hosts);
}

void machine_print_map(const struct machine *machine)
{
    for (size_t rank = 0; rank < machine->hosts.count; rank++)
        fprintf(stderr, "[rank %zu] -> %s\n", rank,
                platform_host_name(&machine->platform, machine->hosts.items[rank]).text);
}
