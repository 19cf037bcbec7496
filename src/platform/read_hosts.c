/* Hosts and peers, with their properties and disks. */
#include "platform/readers.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_CORES = 1 << 24 };

/* "2,5Gf" would be a state of 2 flop/s and one of 5 Gflop/s. */
static bool has_decimal_comma(const char *text)
{
    const char *comma = text + strspn(text, "0123456789");
    if (comma == text || *comma != ',' || !isdigit((unsigned char)comma[1]))
        return false;
    char *unit = NULL;
    strtod(comma + 1, &unit);
    return *unit && *unit != ',';
}

static bool read_speeds(struct platform *platform, struct host_kind *kind,
                        const struct element *element)
{
    const char *text = element_text(element, "speed", NULL);
    if (!text)
        return true;
    if (has_decimal_comma(text))
        return element_reject(element, "speed",
                              "a comma separates power states: write a decimal point, as in 2.5Gf, "
                              "or give each state its unit");
    text_list entries = text_split(text, ",");
    double *speeds = platform_keep(platform, memory_zeroed(entries.count, sizeof *speeds));
    bool valid = true;
    for (size_t i = 0; valid && i < entries.count; i++)
        valid = units_parse(entries.items[i], UNITS_SPEED, &speeds[i]) && speeds[i] > 0;
    int pstates = (int)entries.count;
    text_list_free(&entries);
    if (kind->wattages && pstates != kind->pstates)
        return element_reject(element, "speed", "wattage_per_state is for %d speeds",
                              kind->pstates);
    kind->speeds = speeds;
    kind->pstates = pstates;
    return valid || element_reject(element, "speed", "give a positive speed, such as %s",
                                   units_examples(UNITS_SPEED));
}

bool read_processor(struct platform *platform, struct host_kind *kind,
                    const struct element *element)
{
    if (!read_speeds(platform, kind, element) ||
        !element_integer(element, "core", 1, MAX_CORES, &kind->cores) ||
        !element_integer(element, "pstate", 0, kind->pstates - 1, &kind->pstate))
        return false;
    kind->pstate = (int)min_int64(kind->pstate, kind->pstates - 1);
    kind->speed = kind->speeds[kind->pstate];
    return true;
}

bool declare_hosts(struct builder *builder, struct point *point, const struct element *element)
{
    struct platform *platform = builder->platform;
    const struct cluster *cluster = point->cluster;
    if (platform->hosts == MAX_HOSTS)
        return diag_error(element->diag, element->where, "a platform may have at most %d hosts",
                          MAX_HOSTS);
    point->first_host = platform->hosts;
    point->host_kind = PLATFORM_NEW(platform, struct host_kind, .cores = 1);
    vector_push(&platform->host_blocks,
                (struct host_block){platform->hosts,
                                    cluster && !cluster->is_cabinet ? cluster : NULL, point});
    platform->hosts += cluster ? cluster->hosts : 1;
    builder->host = point;
    return read_processor(platform, point->host_kind, element) &&
           read_host_profiles(builder, element, point->host_kind);
}

struct host_kind *own_host_kind(struct platform *platform, int host)
{
    struct host_kind *kind = platform_keep(
        platform, memory_duplicate(platform_host_kind(platform, host), sizeof(struct host_kind)));
    map_set(&platform->changed_hosts, (uint64_t)host, kind);
    return kind;
}

bool read_host(struct builder *builder, const struct element *element)
{
    struct point *host = declare_point(builder, POINT_HOST, element, "id");
    return host && declare_hosts(builder, host, element);
}

static bool read_peer_link(struct builder *builder, const struct element *element,
                           const char *attribute, enum half direction, struct hop *hop)
{
    struct link_kind kind = {0};
    if (!element_quantity(element, attribute, UNITS_BANDWIDTH, ABOVE_ZERO, &kind.bandwidth))
        return false;
    char *name = text_format("link_%s%s", builder->host->name, half_suffix(direction));
    const struct declared_link *link = declare_link(builder, name, kind, false, element);
    memory_free(name);
    if (link)
        *hop = (struct hop){link->number, &link->kind};
    return link != NULL;
}

bool read_peer(struct builder *builder, const struct element *element)
{
    return require_star_zone(builder, element) && read_host(builder, element) &&
           read_peer_link(builder, element, "bw_out", UP, &builder->host->up) &&
           read_peer_link(builder, element, "bw_in", DOWN, &builder->host->down);
}

static bool read_overhead(struct builder *builder, const struct element *element,
                          enum overhead overhead)
{
    struct size_table *table = PLATFORM_NEW(builder->platform, struct size_table, {0});
    bool valid = size_table_parse_costs(table, element_text(element, "value", ""));
    if (table->rows.items)
        platform_keep(builder->platform, table->rows.items);
    builder->host->host_kind->overheads[overhead] = table;
    builder->platform->has_overheads = true;
    return valid || element_reject(element, "value", "give a table such as 0:1e-6:2e-10");
}

static bool parse_wattage(const char *text, struct wattage *wattage)
{
    text_list watts = text_split(text, ":");
    bool valid = (watts.count == 2 || watts.count == 3) &&
                 text_to_double(watts.items[0], &wattage->idle) &&
                 text_to_double(watts.items[watts.count - 2], &wattage->least) &&
                 text_to_double(vector_last(&watts), &wattage->full);
    text_list_free(&watts);
    return valid && wattage->idle >= 0 && wattage->least >= 0 && wattage->full >= 0;
}

static bool read_wattages(struct builder *builder, const struct element *element)
{
    struct host_kind *kind = builder->host->host_kind;
    text_list entries = text_split(element_text(element, "value", ""), ",");
    struct wattage *wattages =
        platform_keep(builder->platform, memory_zeroed(entries.count, sizeof *wattages));
    bool valid = entries.count == (size_t)kind->pstates;
    for (size_t i = 0; valid && i < entries.count; i++)
        valid = parse_wattage(entries.items[i], &wattages[i]);
    text_list_free(&entries);
    kind->wattages = wattages;
    builder->platform->has_wattages = true;
    return valid || element_reject(element, "value",
                                   "give watts as idle:least:full or idle:full, once for each of "
                                   "the host's %d speeds, between commas",
                                   kind->pstates);
}

static struct mount *add_mount(struct builder *builder, const char *path)
{
    struct host_kind *kind = builder->host->host_kind;
    struct mount *mount = PLATFORM_NEW(builder->platform, struct mount,
                                       keep_text(builder->platform, path), NULL, kind->mounts);
    kind->mounts = mount;
    return mount;
}

static bool read_remote_disk(struct builder *builder, const struct element *element)
{
    text_list parts = text_split(element_text(element, "value", ""), ":");
    bool valid = parts.count == 3;
    if (valid)
        vector_push(&builder->remote_disks,
                    (struct remote_disk){add_mount(builder, parts.items[0]),
                                         keep_text(builder->platform, parts.items[1]),
                                         keep_text(builder->platform, parts.items[2]),
                                         element->where});
    text_list_free(&parts);
    return valid ||
           element_reject(element, "value", "give mount:disk:host, such as /scratch:Disk1:server");
}

bool read_host_property(struct builder *builder, const struct element *element)
{
    static const char *const overhead_keys[OVERHEAD_KINDS] = {"smpi/os", "smpi/ois", "smpi/or"};
    struct platform *platform = builder->platform;
    struct host_kind *kind = builder->host->host_kind;
    const char *id = element_text(element, "id", "");
    kind->properties =
        PLATFORM_NEW(platform, struct property, keep_text(platform, id),
                     keep_text(platform, element_text(element, "value", "")), kind->properties);
    for (int overhead = 0; overhead < OVERHEAD_KINDS; overhead++)
        if (text_equals(id, overhead_keys[overhead]))
            return read_overhead(builder, element, (enum overhead)overhead);
    if (text_equals(id, "wattage_per_state"))
        return read_wattages(builder, element);
    if (text_equals(id, "wattage_off"))
        return read_watts(element, &kind->watts_off);
    if (text_equals(id, "remote_disk"))
        return read_remote_disk(builder, element);
    if (text_after(id, "smpi/") || text_after(id, "watt"))
        diag_notice(
            element->diag, element->where,
            "%.200s has no effect: hosts take smpi/os, smpi/ois, smpi/or, wattage_per_state "
            "and wattage_off",
            id);
    return true;
}

static const struct disk *find_disk(const struct platform *platform, int host, const char *id)
{
    for (const struct mount *mount = platform_host_kind(platform, host)->mounts; mount;
         mount = mount->next)
        if (mount->is_local && text_equals(mount->disk->id, id))
            return mount->disk;
    return NULL;
}

bool read_disk(struct builder *builder, const struct element *element)
{
    enum { MAX_DISKS_OF_A_HOST = 4096 };
    struct platform *platform = builder->platform;
    const char *id = element_text(element, "id", "/");
    int host = builder->host->first_host;
    if (find_disk(platform, host, id))
        return element_reject(element, "id", "this host has a disk \"%.200s\" already", id);
    int mounts = 0;
    for (const struct mount *mount = builder->host->host_kind->mounts; mount; mount = mount->next)
        mounts++;
    if (mounts >= MAX_DISKS_OF_A_HOST)
        return diag_error(element->diag, element->where, "a host may have at most %d disks",
                          MAX_DISKS_OF_A_HOST);
    struct disk *disk = PLATFORM_NEW(platform, struct disk, keep_text(platform, id), .host = host,
                                     .number = platform->disks);
    platform->disks++;
    builder->mount = add_mount(builder, "/");
    builder->mount->disk = disk;
    builder->mount->is_local = true;
    return element_quantity(element, "read_bw", UNITS_BANDWIDTH, ABOVE_ZERO,
                            &disk->read_bandwidth) &&
           element_quantity(element, "write_bw", UNITS_BANDWIDTH, ABOVE_ZERO,
                            &disk->write_bandwidth);
}

bool read_disk_property(struct builder *builder, const struct element *element)
{
    if (text_equals(element_text(element, "id", ""), "mount"))
        builder->mount->path = keep_text(builder->platform, element_text(element, "value", ""));
    return true;
}

bool find_remote_disks(struct builder *builder, struct diag *diag)
{
    const struct platform *platform = builder->platform;
    vector_each (remote, &builder->remote_disks) {
        int owner = platform_find_host(platform, remote->owner);
        if (owner < 0) {
            diag_error(diag, remote->where, "remote_disk names no host: \"%.200s\"", remote->owner);
            return diag_hint(diag, "the nearest is \"%s\"",
                             platform_nearest_name(platform, remote->owner, true).text);
        }
        remote->mount->disk = find_disk(platform, owner, remote->disk);
        if (!remote->mount->disk) {
            diag_error(diag, remote->where, "host \"%s\" has no disk \"%.200s\"", remote->owner,
                       remote->disk);
            return diag_hint(diag, "give mount:disk:host, with the id of a <disk> of that host");
        }
    }
    return true;
}
