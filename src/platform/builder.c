#include "platform/builder.h"

#include "platform/readers.h"

enum { MAX_NESTING = 256, MAX_ELEMENTS = 1 << 25 };

struct element_rule {
    const char *name, *synonym;
    const char *parents, *required, *optional; /* between blanks */
    element_reader *read;                      /* null if the element means nothing here */
    element_closer *close;
};

static bool read_setting(struct builder *builder, const struct element *element)
{
    const char *key = element_text(element, "id", "");
    const char *value = element_text(element, "value", "");
    struct config trial = {0};
    element->diag->origin = element->where;
    bool valid = config_set(&trial, key, value, element->diag);
    element->diag->origin = COMMAND_LINE;
    if (valid && config_text(&trial, key)) {
        vector_push(&builder->platform->settings, text_copy(key));
        vector_push(&builder->platform->settings, text_copy(value));
    }
    config_destroy(&trial);
    return valid;
}

static bool read_unused(struct builder *builder, const struct element *element)
{
    (void)builder;
    diag_notice(element->diag, element->where, "<%s> has no effect on an MPI run", element->name);
    return true;
}

static bool close_root(struct builder *builder, struct diag *diag)
{
    return close_zone(builder, diag) && check_host_names(builder, diag) &&
           find_remote_disks(builder, diag) && connect_traces(builder, diag) &&
           (!builder->source.changes ||
            changes_finish(builder->source.changes, builder->platform, diag));
}

#define ZONES "platform zone"
#define SERIES "id prefix suffix radical speed bw lat"
#define HOST_OPTIONS "coordinates speed_file availability_file state_file"

/* Of several rules of one name, the parent chooses. */
static const struct element_rule rules[] = {
    {"platform", NULL, "", "", "version", read_root, close_root},
    {"link_ctn", NULL, "route zoneRoute bypassRoute bypassZoneRoute", "id", "direction",
     read_route_link},
    {"route", NULL, ZONES, "src dst", "symmetrical", read_route, close_route},
    {"link", NULL, ZONES, "id bandwidth",
     "latency sharing_policy bandwidth_file latency_file state_file", read_link},
    {"host", NULL, ZONES, "id speed", "core pstate " HOST_OPTIONS, read_host},
    {"router", NULL, ZONES, "id", "coordinates", read_router},
    {"zone", "AS", ZONES, "id routing", "", read_zone, close_zone},
    {"cluster", NULL, ZONES, SERIES,
     "core sharing_policy topology topo_parameters bb_bw bb_lat bb_sharing_policy router_id "
     "limiter_link loopback_bw loopback_lat",
     read_cluster},
    {"cabinet", NULL, ZONES, SERIES, "", read_cabinet},
    {"peer", NULL, ZONES, "id speed bw_in bw_out", "lat " HOST_OPTIONS, read_peer},
    {"backbone", NULL, ZONES, "id bandwidth", "latency", read_backbone},
    {"host_link", NULL, ZONES, "id up down", "", read_host_link},
    {"zoneRoute", "ASroute", ZONES, "src dst", "gw_src gw_dst symmetrical", read_route,
     close_route},
    {"bypassRoute", NULL, ZONES, "src dst", "", read_bypass, close_route},
    {"bypassZoneRoute", "bypassASroute", ZONES, "src dst", "gw_src gw_dst", read_bypass,
     close_route},
    {"disk", NULL, "host", "read_bw write_bw", "id", read_disk},
    {"trace", NULL, ZONES, "id", "periodicity file", read_trace},
    {"trace_connect", NULL, ZONES, "trace element", "kind", read_trace_connection},
    {"config", NULL, "platform", "", "id"},
    {"prop", NULL, "config", "id value", "", read_setting},
    {"prop", NULL, "host cluster cabinet peer", "id value", "", read_host_property},
    {"prop", NULL, "link backbone", "id value", "", read_link_property},
    {"prop", NULL, "disk", "id value", "", read_disk_property},
    {"prop", NULL, "zone actor", "id value", ""},
    {"actor", "process", "platform", "", "host function start_time kill_time on_failure",
     read_unused},
    {"argument", NULL, "actor", "", "value"},
    {"random", NULL, "platform", "", "id min max mean std_deviation generator seed radical",
     read_unused},
};

static bool refuse_element(const struct element *element)
{
    bool is_include = text_equals(element->name, "include");
    if (is_include || words_include("storage storage_type mount", element->name)) {
        diag_error(element->diag, element->where, "<%s> is no longer part of the format",
                   element->name);
        return diag_hint(element->diag, is_include ? "put the other file's contents here"
                                                   : "put a <disk> inside its <host>");
    }
    struct suggestion suggestion = {.word = element->name};
    for (size_t i = 0; i < LENGTH(rules); i++)
        suggestion_offer(&suggestion, rules[i].name);
    diag_error(element->diag, element->where, "unknown element <%.200s>", element->name);
    return diag_hint(element->diag, "the nearest is <%s>", suggestion.nearest);
}

/* Null if the element may not stand here. */
static const struct element_rule *find_rule(const struct builder *builder,
                                            const struct element *element)
{
    if (builder->open.count == 0) {
        if (text_equals(element->name, rules[0].name))
            return &rules[0];
        diag_error(element->diag, element->where,
                   "the outermost element must be <platform>, not <%.200s>", element->name);
        return NULL;
    }
    const char *parent = vector_last(&builder->open)->name;
    bool is_known = false;
    for (const struct element_rule *rule = rules; rule < rules + LENGTH(rules); rule++) {
        if (!text_equals(rule->name, element->name) &&
            !(rule->synonym && text_equals(rule->synonym, element->name)))
            continue;
        if (words_include(rule->parents, parent))
            return rule;
        is_known = true;
    }
    if (is_known)
        diag_error(element->diag, element->where, "<%s> cannot stand inside <%s>", element->name,
                   parent);
    else
        refuse_element(element);
    return NULL;
}

static bool read_element(struct builder *builder, const struct element_rule *rule,
                         const struct element *written)
{
    text_list attributes = {0};
    for (const char *const *text = written->attributes; *text; text++)
        vector_push(&attributes, text_trim(text_copy(*text)));
    const char *change = builder->source.changes
                             ? changes_apply(builder->source.changes, rule->name, rule->required,
                                             rule->optional, &attributes)
                             : NULL;
    vector_push(&attributes, NULL);
    struct element element = *written;
    element.attributes = (const char *const *)attributes.items;
    bool valid = element_expects(&element, rule->required, rule->optional) &&
                 (!rule->read || rule->read(builder, &element));
    if (!valid && change)
        diag_hint(element.diag, "this element was changed by -set %s", change);
    text_list_free(&attributes);
    return valid;
}

bool builder_open(struct builder *builder, const struct element *element)
{
    const struct element_rule *rule = find_rule(builder, element);
    if (!rule)
        return false;
    if (builder->open.count == MAX_NESTING)
        return diag_error(element->diag, element->where, "elements may nest at most %d deep",
                          MAX_NESTING);
    if (builder->elements++ == MAX_ELEMENTS)
        return diag_error(element->diag, element->where, "a platform may have at most %d elements",
                          MAX_ELEMENTS);
    if (!read_element(builder, rule, element))
        return false;
    vector_push(&builder->open, rule);
    return true;
}

bool builder_takes_text(const struct builder *builder)
{
    return vector_last(&builder->open)->read == read_trace;
}

void builder_add_text(struct builder *builder, const char *text, size_t bytes, long line)
{
    struct trace *trace = builder->trace;
    if (trace->text.count == 0)
        trace->where.line = line;
    for (size_t i = 0; i < bytes; i++)
        vector_push(&trace->text, text[i]);
}

bool builder_close(struct builder *builder, struct place where, struct diag *diag)
{
    const struct element_rule *rule = vector_pop(&builder->open);
    if (builder->open.count == 0 && builder->platform->hosts == 0)
        return diag_error(diag, where, "the platform has no host");
    return !rule->close || rule->close(builder, diag);
}

void builder_destroy(struct builder *builder)
{
    vector_each (trace, &builder->traces)
        vector_free(&(*trace)->text);
    vector_free(&builder->traces);
    vector_free(&builder->open);
    vector_free(&builder->route.there.hops);
    vector_free(&builder->route.back.hops);
    vector_free(&builder->connections);
    vector_free(&builder->remote_disks);
    name_table_destroy(&builder->traces_by_name);
    name_table_destroy(&builder->profiles_by_name);
}
