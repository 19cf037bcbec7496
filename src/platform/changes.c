#include "platform/changes.h"

#include "platform/readers.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#define HOST_ATTRIBUTES "speed core pstate"
#define LINK_ATTRIBUTES "bandwidth latency"

bool changes_parse(struct changes *changes, const text_list *words, struct diag *diag)
{
    vector_each (word, words) {
        const char *equals = strchr(*word, '=');
        const char *dot = equals ? memrchr(*word, '.', (size_t)(equals - *word)) : NULL;
        const char *name = dot ? dot + 1 : *word;
        if (!equals || name == equals || dot == *word) {
            diag_error(diag, COMMAND_LINE, "\"%s\" is not a valid change for -set", *word);
            return diag_hint(diag, "write ID.attribute=value, such as mycluster.bw=25GBps");
        }
        vector_push(
            &changes->list,
            (struct change){*word, equals + 1,
                            dot ? text_trim(text_format("%.*s", (int)(dot - *word), *word)) : NULL,
                            text_trim(text_format("%.*s", (int)(equals - name), name))});
    }
    return true;
}

void changes_destroy(struct changes *changes)
{
    vector_each (change, &changes->list) {
        memory_free(change->pattern);
        memory_free(change->name);
        memory_free(change->obstacle);
    }
    vector_free(&changes->list);
    text_list_free(&changes->ids);
    text_list_free(&changes->parameters);
}

static bool names(const struct change *change, const char *id)
{
    return change->pattern &&
           (text_equals(change->pattern, id) || fnmatch(change->pattern, id, 0) == 0);
}

static bool is_factor(const char *text, double *factor)
{
    char *end = NULL;
    *factor = strtod(text, &end);
    return end != text && (text_equals(end, "x") || text_equals(end, "X") || text_equals(end, "×"));
}

static const char *const base_units[] = {
    [UNITS_TIME] = "s", [UNITS_BANDWIDTH] = "Bps", [UNITS_SIZE] = "B", [UNITS_SPEED] = "f"};

static char *multiply_quantity(const char *text, double factor)
{
    double number = 0;
    if (text_to_double(text, &number))
        return text_format("%.17g", number * factor);
    for (size_t units = 0; units < LENGTH(base_units); units++)
        if (units_parse(text, (enum unit_kind)units, &number))
            return text_format("%.17g%s", number * factor, base_units[units]);
    return NULL;
}

/* Each entry of a list. Null if one of them is not a quantity. */
static char *multiply(const char *text, double factor)
{
    text_list entries = text_split(text, ",");
    char *result = NULL;
    vector_each (entry, &entries) {
        char *product = multiply_quantity(*entry, factor);
        if (!product) {
            memory_free(result);
            result = NULL;
            break;
        }
        text_append(&result, "%s%s", result ? "," : "", product);
        memory_free(product);
    }
    text_list_free(&entries);
    return result;
}

/* What the change makes of a value. Null, with the reason noted, if it cannot apply. */
static char *changed_value(struct change *change, const char *id, const char *old)
{
    double factor = 0;
    char *value = text_trim(text_copy(change->value));
    if (is_factor(value, &factor) && !words_include("prefix suffix router_id", change->name)) {
        memory_free(value);
        value = old ? multiply(old, factor) : NULL;
    }
    if (!value && !change->obstacle)
        change->obstacle = text_format("\"%s\" has no number for %s that could be multiplied: give "
                                       "a value",
                                       id, change->name);
    change->is_used |= value != NULL;
    return value;
}

static bool takes(struct change *change, const char *element, const char *id, const char *required,
                  const char *optional)
{
    if (words_include(required, change->name) || words_include(optional, change->name))
        return true;
    if (!change->obstacle)
        change->obstacle =
            text_format("the attributes of %s \"%s\" are: %s %s", element, id, required, optional);
    return false;
}

static char **find_value(const text_list *attributes, const char *name)
{
    for (size_t i = 0; i < attributes->count; i += 2)
        if (text_equals(attributes->items[i], name))
            return &attributes->items[i + 1];
    return NULL;
}

static const char *implicit_value(const char *attribute)
{
    if (words_include("latency bb_lat", attribute))
        return "0";
    return text_equals(attribute, "core") ? "1" : NULL;
}

const char *changes_apply(struct changes *changes, const char *element, const char *required,
                          const char *optional, text_list *attributes)
{
    if (changes->list.count == 0 || !find_value(attributes, "id") ||
        !words_include("cluster cabinet host peer link backbone disk zone", element))
        return NULL;
    char *id = text_copy(*find_value(attributes, "id"));
    const char *last = NULL;
    vector_push(&changes->ids, id);
    vector_each (change, &changes->list) {
        if (!names(change, id) || !takes(change, element, id, required, optional))
            continue;
        char **old = find_value(attributes, change->name);
        char *value = changed_value(change, id, old && **old ? *old : implicit_value(change->name));
        if (!value)
            continue;
        last = change->typed;
        if (old) {
            memory_free(*old);
            *old = value;
        } else {
            vector_push(attributes, text_copy(change->name));
            vector_push(attributes, value);
        }
    }
    return last;
}

char *changes_parameter(struct changes *changes, const char *name, const char *otherwise)
{
    char *value = NULL;
    if (changes->list.count > 0)
        vector_push(&changes->parameters, text_copy(name));
    vector_each (change, &changes->list) {
        if (change->pattern || !text_equals(change->name, name))
            continue;
        char *next = changed_value(change, name, value ? value : otherwise);
        memory_free(value);
        value = next;
    }
    return value;
}

/* The members of a cluster that were alike stay alike, and share their new kind. */
struct replacement {
    const void *old;
    void *new;
};

static bool change_host_kind(struct change *change, struct platform *platform, const char *name,
                             struct host_kind *kind, struct diag *diag)
{
    char *old = NULL;
    if (text_equals(change->name, "speed"))
        for (int pstate = 0; pstate < kind->pstates; pstate++)
            text_append(&old, "%s%.17g", old ? "," : "", kind->speeds[pstate]);
    else
        old = text_format("%d", text_equals(change->name, "core") ? kind->cores : kind->pstate);
    char *value = changed_value(change, name, old);
    struct element element = {"host", (const char *[]){change->name, value, NULL}, .diag = diag};
    bool valid = read_processor(platform, kind, &element);
    memory_free(value);
    memory_free(old);
    return valid;
}

static bool change_hosts(struct change *change, struct platform *platform,
                         const struct point *series, struct diag *diag)
{
    struct replacement last = {0};
    if (names(change, series->cluster->id) && words_include("speed core", change->name))
        return true;
    for (int index = 0; index < series->cluster->hosts; index++) {
        struct host_name name = cluster_host_name(series->cluster, index);
        int host = series->first_host + index;
        if (!names(change, name.text))
            continue;
        if (!takes(change, "host", name.text, HOST_ATTRIBUTES, ""))
            break;
        if (last.old != platform_host_kind(platform, host)) {
            last.old = platform_host_kind(platform, host);
            last.new = own_host_kind(platform, host);
            if (!change_host_kind(change, platform, name.text, last.new, diag))
                return false;
        }
        map_set(&platform->changed_hosts, (uint64_t)host, last.new);
    }
    return true;
}

static bool change_link_kind(struct change *change, const char *name, struct link_kind *kind,
                             struct diag *diag)
{
    char *old = text_format("%.17g",
                            text_equals(change->name, "latency") ? kind->latency : kind->bandwidth);
    char *value = changed_value(change, name, old);
    struct element element = {"link", (const char *[]){change->name, value, NULL}, .diag = diag};
    bool valid =
        element_quantity(&element, "bandwidth", UNITS_BANDWIDTH, ABOVE_ZERO, &kind->bandwidth) &&
        element_quantity(&element, "latency", UNITS_TIME, ZERO_OR_MORE, &kind->latency);
    memory_free(value);
    memory_free(old);
    return valid;
}

/* A half also answers to the name of its cable. */
static bool names_link(const struct change *change, struct link_name name)
{
    if (names(change, name.text))
        return true;
    link_name_drop_half(&name);
    return names(change, name.text);
}

static bool change_links(struct change *change, struct platform *platform,
                         const struct link_block *block, struct diag *diag)
{
    struct replacement last = {0};
    if (block->declared && block->declared->is_element && names(change, block->declared->name))
        return true;
    uint32_t end = block->declared ? block->first_link + 1 + block->declared->is_split
                                   : block->cluster->backbone_link + 1;
    for (uint32_t link = block->first_link; link < end; link++) {
        const struct link_kind *kind = platform_link_kind(platform, link);
        if (!kind)
            continue;
        struct link_name name = platform_link_name(platform, link);
        if (block->declared && block->declared->is_element ? !names(change, name.text)
                                                           : !names_link(change, name))
            continue;
        if (!takes(change, "link", name.text, LINK_ATTRIBUTES, ""))
            break;
        if (last.old != kind) {
            last = (struct replacement){
                kind, platform_keep(platform, memory_duplicate(kind, sizeof *kind))};
            if (!change_link_kind(change, name.text, last.new, diag))
                return false;
        }
        map_set(&platform->changed_links, link, last.new);
    }
    return true;
}

static bool change_members(struct change *change, struct platform *platform, struct diag *diag)
{
    if (!change->pattern || (change->is_used && !strpbrk(change->pattern, "*?[")))
        return true;
    /* What cannot take the attribute is only searched to explain a failure. */
    if (words_include(HOST_ATTRIBUTES, change->name) || !change->is_used)
        vector_each (block, &platform->host_blocks)
            if (block->point->cluster && !change_hosts(change, platform, block->point, diag))
                return false;
    if (words_include(LINK_ATTRIBUTES, change->name) || !change->is_used)
        vector_each (block, &platform->link_blocks)
            if (!change_links(change, platform, block, diag))
                return false;
    return true;
}

static bool list_what_exists(const text_list *known, const char *what, const char *word,
                             struct diag *diag)
{
    enum { MOST_LISTED = 12 };
    struct suggestion suggestion = {.word = word};
    char *list = NULL;
    for (size_t i = 0; i < known->count; i++) {
        suggestion_offer(&suggestion, known->items[i]);
        if (i < MOST_LISTED)
            text_append(&list, "%s%s", list ? ", " : "", known->items[i]);
    }
    if (known->count > MOST_LISTED)
        text_append(&list, " and %zu more", known->count - MOST_LISTED);
    if (known->count > 1)
        diag_hint(diag, "the nearest is \"%s\"; the %s are: %s", suggestion.nearest, what, list);
    else if (list)
        diag_hint(diag, "the %s are: %s", what, list);
    memory_free(list);
    return false;
}

static bool refuse(const struct changes *changes, const struct change *change,
                   const struct platform *platform, struct diag *diag)
{
    if (change->obstacle) {
        diag_error(diag, COMMAND_LINE, "-set %s changes nothing", change->typed);
        return diag_hint(diag, "%s", change->obstacle);
    }
    if (change->pattern) {
        diag_error(diag, COMMAND_LINE, "-set %s: the platform has nothing named \"%s\"",
                   change->typed, change->pattern);
        list_what_exists(&changes->ids, "IDs", change->pattern, diag);
        if (platform->clusters.count > 0) {
            const struct cluster *cluster = platform->clusters.items[0];
            diag_hint(diag, "a cluster's hosts and links have names too, such as %s and %s",
                      cluster_host_name(cluster, 0).text,
                      cluster_link_name(cluster, cluster->first_link).text);
        }
        return false;
    }
    diag_error(diag, COMMAND_LINE, "-set %s: the platform has no parameter \"%s\"", change->typed,
               change->name);
    if (changes->parameters.count > 0)
        return list_what_exists(&changes->parameters, "parameters", change->name, diag);
    diag_hint(diag, "to change an attribute, write ID.%s", change->typed);
    return list_what_exists(&changes->ids, "IDs", change->name, diag);
}

bool changes_finish(struct changes *changes, struct platform *platform, struct diag *diag)
{
    vector_each (change, &changes->list) {
        if (!change_members(change, platform, diag))
            return diag_hint(diag, "this comes from -set %s", change->typed);
        if (!change->is_used)
            return refuse(changes, change, platform, diag);
    }
    return true;
}
