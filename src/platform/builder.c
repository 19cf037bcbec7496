#include "platform/builder.h"

#include "base/option_value.h"

enum { MAX_NESTING = 256, MAX_CLUSTERS = 4096 };

struct element_rule {
    const char *name, *synonym;
    const char *parents; /* between bars */
    bool (*read)(struct builder *builder, const struct element *element);
};

/* Elements of SimGrid's format that this version cannot honour. */
static const char unsupported_elements[] =
    "config|host|disk|router|link|route|zoneRoute|ASroute|bypassRoute|bypassZoneRoute|"
    "bypassASroute|link_ctn|cabinet|backbone|host_link|peer|trace|trace_connect|include|storage|"
    "storage_type|mount|actor|process|random";

static bool read_root(struct builder *builder, const struct element *element)
{
    (void)builder;
    double version = 0;
    if (!element_expects(element, "", "version"))
        return false;
    if (text_to_double(element_text(element, "version", "4.1"), &version) && version >= 4 &&
        version <= 4.1)
        return true;
    return element_reject(element, "version", "the versions that can be read are 4 and 4.1");
}

static bool read_zone(struct builder *builder, const struct element *element)
{
    (void)builder;
    int routing = 0;
    return element_expects(element, "id routing", "") &&
           element_keyword(element, "routing",
                           "Full|Floyd|Dijkstra|DijkstraCache|Cluster|Vivaldi|None", &routing);
}

static bool is_distinct(const struct cluster *cluster, const struct cluster *earlier,
                        const struct element *element)
{
    if (text_equals(cluster->id, earlier->id))
        return element_reject(element, "id", "the cluster of line %ld has this id already",
                              earlier->where.line);
    struct host_name name;
    return !cluster_find_shared_name(cluster, earlier, &name) ||
           element_reject(element, "radical", "the cluster of line %ld has a host \"%s\" already",
                          earlier->where.line, name.text);
}

static bool read_cluster(struct builder *builder, const struct element *element)
{
    struct platform *platform = builder->platform;
    if (platform->clusters.count == MAX_CLUSTERS)
        return diag_error(element->diag, element->where, "a platform may hold at most %d clusters",
                          MAX_CLUSTERS);
    vector_push(&platform->clusters,
                (struct cluster){.first_host = platform->hosts, .first_link = platform->links});
    struct cluster *cluster = &vector_last(&platform->clusters);
    if (!cluster_read(cluster, element, MAX_HOSTS - platform->hosts))
        return false;
    platform->hosts += cluster->hosts;
    platform->links = cluster->backbone_link + 1;
    for (const struct cluster *earlier = platform->clusters.items; earlier < cluster; earlier++)
        if (!is_distinct(cluster, earlier, element))
            return false;
    return true;
}

static bool read_property(struct builder *builder, const struct element *element)
{
    if (!element_expects(element, "id value", ""))
        return false;
    return vector_last(&builder->open)->read != read_cluster ||
           cluster_read_property(&vector_last(&builder->platform->clusters), element);
}

static const struct element_rule rules[] = {
    {"platform", NULL, "", read_root},
    {"zone", "AS", "platform|zone", read_zone},
    {"cluster", NULL, "platform|zone", read_cluster},
    {"prop", NULL, "zone|cluster", read_property},
};

static bool refuse_element(const struct element *element)
{
    if (value_find_word(unsupported_elements, element->name) >= 0) {
        diag_error(element->diag, element->where, "<%s> is not supported in this version",
                   element->name);
        return diag_hint(element->diag, "describe the machine with <cluster>");
    }
    struct suggestion suggestion = {.word = element->name};
    for (size_t i = 0; i < LENGTH(rules); i++)
        suggestion_offer(&suggestion, rules[i].name);
    diag_error(element->diag, element->where, "unknown element <%s>", element->name);
    return diag_hint(element->diag, "the nearest is <%s>", suggestion.nearest);
}

bool builder_open(struct builder *builder, const struct element *element)
{
    const struct element_rule *rule = rules;
    while (rule < rules + LENGTH(rules) && !text_equals(rule->name, element->name) &&
           !(rule->synonym && text_equals(rule->synonym, element->name)))
        rule++;
    if (builder->open.count == 0 && rule != rules)
        return diag_error(element->diag, element->where,
                          "the outermost element must be <platform>, not <%s>", element->name);
    if (rule == rules + LENGTH(rules))
        return refuse_element(element);
    if (builder->open.count == MAX_NESTING)
        return diag_error(element->diag, element->where, "elements may nest at most %d deep",
                          MAX_NESTING);
    if (builder->open.count > 0 &&
        value_find_word(rule->parents, vector_last(&builder->open)->name) < 0)
        return diag_error(element->diag, element->where, "<%s> cannot stand inside <%s>",
                          element->name, vector_last(&builder->open)->name);
    if (!rule->read(builder, element))
        return false;
    vector_push(&builder->open, rule);
    return true;
}

void builder_close(struct builder *builder)
{
    builder->open.count--;
}

void builder_destroy(struct builder *builder)
{
    vector_free(&builder->open);
}
