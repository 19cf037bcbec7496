/* Gives profiles to hosts and links: from files that their attributes name, or from <trace>s. */
#include "base/lines.h"
#include "platform/readers.h"

#include <errno.h>
#include <string.h>

#define CONNECTION_WORDS "HOST_AVAIL|SPEED|BANDWIDTH|LATENCY|LINK_AVAIL"

/* A file or trace is read once for each kind that it serves as. */
struct known_profile {
    const char *name;
    const struct time_profile *by_kind[PROFILE_KINDS];
};

static const struct time_profile **known_profile(struct builder *builder, const char *name,
                                                 const struct trace *trace, enum profile_kind kind)
{
    char *key = text_format("%s %s", trace ? "trace" : "file", name);
    struct known_profile *known = name_table_find(&builder->profiles_by_name, key);
    if (!known) {
        known = PLATFORM_NEW(builder->platform, struct known_profile,
                             keep_text(builder->platform, key));
        name_table_add(&builder->profiles_by_name, known);
    }
    memory_free(key);
    return &known->by_kind[kind];
}

/* In the working directory, or else beside the platform. */
static FILE *open_profile(const struct source *source, const char *name)
{
    char *path = text_path(source->directory, name);
    FILE *file = fopen(path, "re");
    if (!file && errno == ENOENT && source->name && *name != '/') {
        char *platform = text_path(source->directory, source->name);
        memory_free(path);
        path = text_beside(platform, name);
        memory_free(platform);
        file = fopen(path, "re");
    }
    memory_free(path);
    return file;
}

/* From the trace if there is one, or else from the file `name`. Null if it cannot. */
static const struct time_profile *load(struct builder *builder, const char *name,
                                       const struct trace *trace, enum profile_kind kind,
                                       struct place where, struct diag *diag)
{
    const struct time_profile **known = known_profile(builder, name, trace, kind);
    if (*known)
        return *known;
    FILE *file = trace ? fmemopen(trace->text.count ? trace->text.items : " ",
                                  (size_t)max_int64((int64_t)trace->text.count, 1), "r")
                       : open_profile(&builder->source, name);
    if (!file) {
        diag_error(diag, where, "cannot open the profile \"%.200s\": %s", name, strerror(errno));
        diag_hint(diag, "it is sought in the working directory, then beside the platform");
        return NULL;
    }
    struct time_profile *profile = PLATFORM_NEW(builder->platform, struct time_profile, {0});
    vector_push(&builder->platform->profiles, profile);
    struct place start =
        trace ? (struct place){trace->where.file, trace->where.line - 1} : (struct place){name, 0};
    if (time_profile_read(profile, kind, trace ? trace->period : 0, file, start, diag))
        *known = profile;
    fclose(file);
    return *known;
}

static bool read_file_attribute(struct builder *builder, const struct element *element,
                                const char *attribute, enum profile_kind kind,
                                const struct time_profile **profiles)
{
    const char *name = element_text(element, attribute, "");
    return !*name ||
           (profiles[kind] = load(builder, name, NULL, kind, element->where, element->diag));
}

bool read_host_profiles(struct builder *builder, const struct element *element,
                        struct host_kind *kind)
{
    const struct time_profile **profiles = kind->profiles;
    bool valid =
        read_file_attribute(builder, element, "availability_file", PROFILE_SPEED, profiles) &&
        read_file_attribute(builder, element, "speed_file", PROFILE_SPEED, profiles) &&
        read_file_attribute(builder, element, "state_file", PROFILE_STATE, profiles);
    builder->platform->has_host_profiles |= profiles[PROFILE_SPEED] || profiles[PROFILE_STATE];
    return valid;
}

bool read_link_profiles(struct builder *builder, const struct element *element,
                        const struct declared_link *link)
{
    const struct time_profile *profiles[PROFILE_KINDS] = {0};
    if (!read_file_attribute(builder, element, "bandwidth_file", PROFILE_BANDWIDTH, profiles) ||
        !read_file_attribute(builder, element, "latency_file", PROFILE_LATENCY, profiles) ||
        !read_file_attribute(builder, element, "state_file", PROFILE_STATE, profiles))
        return false;
    for (uint32_t half = 0; half <= link->is_split; half++)
        for (int kind = 0; kind < PROFILE_KINDS; kind++)
            if (profiles[kind])
                traits_of_link(builder->platform, link->number + half)->profiles[kind] =
                    profiles[kind];
    return true;
}

bool read_trace(struct builder *builder, const struct element *element)
{
    struct platform *platform = builder->platform;
    struct trace *trace = builder->trace =
        PLATFORM_NEW(platform, struct trace, keep_text(platform, element_text(element, "id", "")),
                     keep_text(platform, element_text(element, "file", "")), 0, element->where);
    vector_push(&builder->traces, trace);
    const struct trace *earlier = name_table_add(&builder->traces_by_name, trace);
    if (earlier)
        return element_reject(element, "id", "the trace of line %ld has this id already",
                              earlier->where.line);
    /* A negative one is how SimGrid's files say that there is none. */
    if (!text_to_double(element_text(element, "periodicity", ""), &trace->period) &&
        !element_quantity(element, "periodicity", UNITS_TIME, ZERO_OR_MORE, &trace->period))
        return false;
    if (*trace->file && trace->period > 0)
        diag_notice(element->diag, element->where,
                    "periodicity has no effect on a file: write PERIODICITY in it");
    return true;
}

bool read_trace_connection(struct builder *builder, const struct element *element)
{
    struct platform *platform = builder->platform;
    int kind = 0;
    if (!element_keyword(element, "kind", CONNECTION_WORDS, &kind))
        return false;
    vector_push(&builder->connections,
                (struct trace_connection){keep_text(platform, element_text(element, "trace", "")),
                                          keep_text(platform, element_text(element, "element", "")),
                                          (enum profile_kind)(kind % PROFILE_KINDS),
                                          kind <= PROFILE_SPEED, element->where});
    return true;
}

static bool connect_host(struct platform *platform, const struct element *element,
                         enum profile_kind kind, const struct time_profile *profile)
{
    const char *name = element_text(element, "element", "");
    int host = platform_find_host(platform, name);
    if (host < 0)
        return element_reject(element, "element", "this kind needs a host; the nearest is \"%s\"",
                              platform_nearest_name(platform, name, true).text);
    own_host_kind(platform, host)->profiles[kind] = profile;
    platform->has_host_profiles = true;
    return true;
}

static bool connect_link(struct builder *builder, const struct element *element,
                         enum profile_kind kind, const struct time_profile *profile)
{
    struct hop halves[2];
    if (!find_link_halves(builder->platform, element_text(element, "element", ""), halves)) {
        if (!read_hop(builder, element, "element", &halves[UP]))
            return false;
        halves[DOWN] = halves[UP];
    }
    traits_of_link(builder->platform, halves[UP].link)->profiles[kind] = profile;
    traits_of_link(builder->platform, halves[DOWN].link)->profiles[kind] = profile;
    return true;
}

static bool connect_trace(struct builder *builder, const struct trace_connection *connection,
                          struct diag *diag)
{
    const char *const attributes[] = {"trace", connection->trace, "element", connection->element,
                                      NULL};
    struct element element = {"trace_connect", attributes, connection->where, diag};
    const struct trace *trace = name_table_find(&builder->traces_by_name, connection->trace);
    if (!trace) {
        struct suggestion suggestion = {.word = connection->trace};
        vector_each (other, &builder->traces)
            suggestion_offer(&suggestion, (*other)->id);
        return suggestion.nearest ? element_reject(&element, "trace", "the nearest is \"%.200s\"",
                                                   suggestion.nearest)
                                  : element_reject(&element, "trace", "declare it in a <trace>");
    }
    const struct time_profile *profile =
        load(builder, *trace->file ? trace->file : trace->id, *trace->file ? NULL : trace,
             connection->kind, trace->where, diag);
    return profile && (connection->is_to_host
                           ? connect_host(builder->platform, &element, connection->kind, profile)
                           : connect_link(builder, &element, connection->kind, profile));
}

bool connect_traces(struct builder *builder, struct diag *diag)
{
    vector_each (connection, &builder->connections)
        if (!connect_trace(builder, connection, diag))
            return false;
    return true;
}
