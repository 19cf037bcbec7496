#include "base/config.h"

#include "base/option_value.h"
#include "base/presets.h"
#include "base/text.h"
#include "base/units.h"

#include <fnmatch.h>
#include <string.h>

#define BY_MODEL NULL
#define ANY_VALUE NULL

static const struct option {
    struct option_help text;
    struct value_kind kind;
    size_t offset;
} options[] = {
#define OPTION(field, kind, key, default_text, help)                                               \
    {{key, default_text, help}, KIND_##kind, offsetof(struct config, field)},
#define INERT(key, values, reason)
#define UNAVAILABLE(key, missing)
#include "base/options.def"
#undef OPTION
#undef INERT
#undef UNAVAILABLE
};

/* Keys of SimGrid's that set nothing here. */
static const struct foreign_key {
    const char *pattern, *harmless_values, *inert_because, *missing;
} foreign_keys[] = {
#define OPTION(field, kind, key, default_text, help)
#define INERT(key, values, reason) {key, values, reason, NULL},
#define UNAVAILABLE(key, missing) {key, NULL, NULL, missing},
#include "base/options.def"
};

static const struct option *find_option(const char *key)
{
    for (const struct option *option = options; option < options + OPTION_COUNT; option++) {
        const char *older_key = strchr(option->text.keys, ' ');
        const char *rest = text_after(option->text.keys, key);
        if ((rest && (!*rest || rest == older_key)) ||
            (older_key && text_equals(older_key + 1, key)))
            return option;
    }
    return NULL;
}

static bool store(struct config *config, const struct option *option, const char *value)
{
    char **text = &config->texts[option - options];
    memory_free(*text);
    *text = text_copy(value);
    return option->kind.parse(&option->kind, *text, (char *)config + option->offset);
}

static bool refuse_unknown(const char *key, struct diag *diag)
{
    text_list known = {0};
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        text_list names = text_split(options[i].text.keys, " ");
        vector_each (name, &names)
            vector_push(&known, *name);
        vector_free(&names);
    }
    struct suggestion suggestion = {.word = key};
    vector_each (name, &known)
        suggestion_offer(&suggestion, *name);
    for (size_t i = 0; i < LENGTH(foreign_keys); i++)
        if (foreign_keys[i].inert_because)
            suggestion_offer(&suggestion, foreign_keys[i].pattern);
    diag_error(diag, COMMAND_LINE, "unknown option \"%s\"", key);
    diag_hint(diag, "the nearest is %s; smpirun --help lists them all", suggestion.nearest);
    text_list_free(&known);
    return false;
}

static bool set_foreign(const char *key, const char *value, struct diag *diag)
{
    for (size_t i = 0; i < LENGTH(foreign_keys); i++) {
        const struct foreign_key *foreign = &foreign_keys[i];
        if (fnmatch(foreign->pattern, key, 0) != 0)
            continue;
        if (foreign->missing)
            return diag_error(diag, COMMAND_LINE,
                              "option %s is not available: this version lacks %s", key,
                              foreign->missing);
        if (foreign->harmless_values && value_find_word(foreign->harmless_values, value) < 0)
            return diag_error(diag, COMMAND_LINE, "%s:%s is not available: %s", key, value,
                              foreign->inert_because);
        diag_notice(diag, COMMAND_LINE, "%s has no effect: %s", key, foreign->inert_because);
        return true;
    }
    return refuse_unknown(key, diag);
}

bool config_set_as(struct config *config, const char *key, const char *typed_as, const char *value,
                   struct diag *diag)
{
    const struct option *option = find_option(key);
    if (!option)
        return set_foreign(key, value, diag);
    if (store(config, option, value))
        return true;
    diag_error(diag, COMMAND_LINE, "\"%s\" is not a valid value for %s", value, typed_as);
    if (option->kind.wanted)
        return diag_hint(diag, "give %s", option->kind.wanted);
    return diag_hint(diag, "give a whole number from %.0f to %.0f", option->kind.lowest,
                     option->kind.highest);
}

bool config_set(struct config *config, const char *key, const char *value, struct diag *diag)
{
    return config_set_as(config, key, key, value, diag);
}

#define SEPARATORS " \t\n,"

/* A word without a colon goes on with the value before it, so that a path may hold spaces. */
static size_t setting_length(const char *text)
{
    const char *end = text + strcspn(text, SEPARATORS);
    for (;;) {
        const char *word = end + strspn(end, SEPARATORS);
        size_t length = strcspn(word, SEPARATORS);
        if (length == 0 || memchr(word, ':', length))
            return (size_t)(end - text);
        end = word + length;
    }
}

static bool apply(struct config *config, const char *settings, bool overwrite, struct diag *diag)
{
    bool valid = true;
    while (valid && *(settings += strspn(settings, SEPARATORS))) {
        size_t length = setting_length(settings);
        char *key = text_format("%.*s", (int)length, settings);
        char *colon = strchr(key, ':');
        if (colon) {
            *colon = '\0';
            if (overwrite || !config_text(config, key))
                valid = config_set(config, key, colon + 1, diag);
        } else {
            diag_error(diag, COMMAND_LINE, "the setting \"%s\" has no colon", key);
            valid = diag_hint(diag, "write --cfg=key:value");
        }
        memory_free(key);
        settings += length;
    }
    return valid;
}

bool config_apply(struct config *config, const char *settings, struct diag *diag)
{
    return apply(config, settings, true, diag);
}

static bool fall_back_on(struct config *config, const struct preset *presets, const char *what,
                         const char *name, struct diag *diag)
{
    const struct preset *found = presets;
    while (found->name && strcasecmp(found->name, name) != 0)
        found++;
    if (found->settings)
        return apply(config, found->settings, false, diag);

    if (found->name)
        diag_error(diag, COMMAND_LINE, "%s \"%s\" is not available in this version", what, name);
    else
        diag_error(diag, COMMAND_LINE, "unknown %s \"%s\"", what, name);
    char *names = NULL;
    for (const struct preset *preset = presets; preset->name; preset++)
        if (preset->settings)
            text_append(&names, "%s%s", names ? ", " : "", preset->name);
    diag_hint(diag, "choose among %s", names);
    memory_free(names);
    return false;
}

bool config_complete(struct config *config, const char *preset, struct diag *diag)
{
    for (size_t i = 0; i < OPTION_COUNT; i++)
        config->is_given[i] = config->texts[i] != NULL;
    if (preset && !fall_back_on(config, default_presets, "set of defaults", preset, diag))
        return false;
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (!config->texts[i] && options[i].text.default_text)
            store(config, &options[i], options[i].text.default_text);
    if (!fall_back_on(config, network_models, "network model", config->network_model, diag))
        return false;

    if (config->eager_below == CONFIG_UNSET)
        config->eager_below = config->detached_below;
    if (config->eager_below <= config->detached_below)
        return true;
    return diag_error(diag, COMMAND_LINE,
                      "smpi/async-small-thresh (%.0f) is above smpi/send-is-detached-thresh (%.0f)",
                      config->eager_below, config->detached_below);
}

bool config_underlay(struct config *config, const char *const *pairs, size_t count,
                     const char *preset, struct diag *diag)
{
    struct config user = *config;
    bool valid = true;
    *config = (struct config){0};
    for (size_t i = 0; valid && i < count; i++)
        valid = config_set(config, pairs[2 * i], pairs[2 * i + 1], diag);
    for (size_t i = 0; i < OPTION_COUNT; i++)
        if (user.is_given[i])
            store(config, &options[i], user.texts[i]);
    config_destroy(&user);
    return valid && config_complete(config, preset, diag);
}

void config_destroy(struct config *config)
{
    for (size_t i = 0; i < OPTION_COUNT; i++) {
        if (options[i].kind.release)
            options[i].kind.release((char *)config + options[i].offset);
        memory_free(config->texts[i]);
    }
}

const char *config_text(const struct config *config, const char *key)
{
    const struct option *option = find_option(key);
    return option ? config->texts[option - options] : NULL;
}

struct option_help config_help(enum option_index option)
{
    return options[option].text;
}

const struct value_kind *config_kind(enum option_index option)
{
    return &options[option].kind;
}

const void *config_field(const struct config *config, enum option_index option)
{
    return (const char *)config + options[option].offset;
}
