#include "platform/changes.h"

#include "platform/element.h"
#include "platform/member_changes.h"

#include <string.h>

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
        if (!change_names(change, id) || !change_fits(change, element, id, required, optional))
            continue;
        char **old = find_value(attributes, change->name);
        char *value = change_value(change, id, old && **old ? *old : implicit_value(change->name));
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
        char *next = change_value(change, name, value ? value : otherwise);
        memory_free(value);
        value = next;
    }
    return value;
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
