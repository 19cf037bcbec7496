/* Links, and their places in Cluster and Vivaldi zones. */
#include "base/option_value.h"
#include "platform/readers.h"

static struct hop find_half(const struct platform *platform, const char *name, enum half direction)
{
    char *half = text_format("%s%s", name, half_suffix(direction));
    struct hop hop = platform_find_link(platform, half);
    memory_free(half);
    return hop;
}

bool find_link_halves(const struct platform *platform, const char *name, struct hop halves[2])
{
    const struct declared_link *link = name_table_find(&platform->links_by_name, name);
    for (enum half direction = UP; direction <= DOWN; direction++)
        halves[direction] = link && link->is_split
                                ? (struct hop){link->number + direction, &link->kind}
                                : find_half(platform, name, direction);
    return halves[UP].kind && halves[DOWN].kind;
}

struct declared_link *declare_link(struct builder *builder, const char *name, struct link_kind kind,
                                   bool is_split, const struct element *element)
{
    struct platform *platform = builder->platform;
    const struct declared_link *earlier = name_table_find(&platform->links_by_name, name);
    if (earlier) {
        element_reject(element, "id", "the link of line %ld has this id already", earlier->line);
        return NULL;
    }
    if (platform_find_link(platform, name).kind ||
        (is_split &&
         (find_half(platform, name, UP).kind || find_half(platform, name, DOWN).kind))) {
        element_reject(element, "id",
                       "it clashes with a link above: a cluster names its own, and a SPLITDUPLEX "
                       "link x makes x_UP and x_DOWN");
        return NULL;
    }
    struct declared_link *link = PLATFORM_NEW(
        platform, struct declared_link, keep_text(platform, name), kind, platform->links, is_split,
        element->where.line, !text_equals(element->name, "peer"));
    name_table_add(&platform->links_by_name, link);
    vector_push(&platform->link_blocks, (struct link_block){platform->links, link});
    platform->links += 1 + is_split;
    return link;
}

bool read_link(struct builder *builder, const struct element *element)
{
    int policy = POLICY_SHARED;
    struct link_kind kind = {0};
    if (value_find_word("WIFI", element_text(element, "sharing_policy", "")) >= 0)
        return element_reject(element, "sharing_policy",
                              "Wi-Fi links need their stations' rates set from code; use SHARED");
    if (!check_name(element, "id") ||
        !element_quantity(element, "bandwidth", UNITS_BANDWIDTH, ABOVE_ZERO, &kind.bandwidth) ||
        !element_quantity(element, "latency", UNITS_TIME, ZERO_OR_MORE, &kind.latency) ||
        !element_keyword(element, "sharing_policy", SHARING_POLICIES, &policy))
        return false;
    kind.is_fatpipe = policy == POLICY_FATPIPE;
    builder->link = declare_link(builder, element_text(element, "id", ""), kind,
                                 policy >= POLICY_SPLITDUPLEX, element);
    return builder->link && read_link_profiles(builder, element, builder->link);
}

bool read_backbone(struct builder *builder, const struct element *element)
{
    if (builder->zone->backbone.kind)
        return element_reject(element, "id", "this zone has a backbone already");
    if (!require_star_zone(builder, element) || !read_link(builder, element))
        return false;
    builder->zone->backbone = (struct hop){builder->link->number, &builder->link->kind};
    return true;
}

bool read_hop(const struct builder *builder, const struct element *element, const char *attribute,
              struct hop *hop)
{
    const struct platform *platform = builder->platform;
    const char *name = element_text(element, attribute, "");
    struct hop halves[2];
    *hop = platform_find_link(platform, name);
    if (hop->kind)
        return true;
    if (find_link_halves(platform, name, halves))
        return element_reject(element, attribute, "this link has two halves: %s",
                              text_equals(element->name, "link_ctn")
                                  ? "give a direction, UP or DOWN"
                                  : "add _UP or _DOWN to its name");
    struct suggestion suggestion = {.word = name};
    vector_each (block, &platform->link_blocks)
        if (block->declared)
            suggestion_offer(&suggestion, block->declared->name);
    if (!suggestion.nearest)
        return element_reject(element, attribute, "declare this <link> before it is used");
    return element_reject(element, attribute,
                          "no link of this name is declared above; the nearest is \"%s\"",
                          suggestion.nearest);
}

bool read_host_link(struct builder *builder, const struct element *element)
{
    struct spot host;
    if (!require_star_zone(builder, element) || !read_spot(builder, element, "id", &host))
        return false;
    if (host.point->zone != builder->zone)
        return element_reject(element, "id", "it must be a member of this very zone");
    if (host.point->up.kind || host.point->cluster)
        return element_reject(element, "id", "it has its links already");
    struct point *point = builder->platform->points.items[host.point->number];
    return read_hop(builder, element, "up", &point->up) &&
           read_hop(builder, element, "down", &point->down);
}

struct link_traits *traits_of_link(struct platform *platform, uint32_t link)
{
    struct link_traits *traits = map_get(&platform->traits_by_link, link);
    if (!traits) {
        traits = PLATFORM_NEW(platform, struct link_traits, link);
        vector_push(&platform->traits, traits);
        map_set(&platform->traits_by_link, link, traits);
    }
    return traits;
}

bool read_watts(const struct element *element, double *watts)
{
    return (text_to_double(element_text(element, "value", ""), watts) && *watts >= 0) ||
           element_reject(element, "value", "give a number of watts, such as 10");
}

static bool read_wattage_range(const struct element *element, struct link_traits *traits)
{
    text_list watts = text_split(element_text(element, "value", ""), ":");
    traits->has_wattage = watts.count == 2 && text_to_double(watts.items[0], &traits->watts_idle) &&
                          text_to_double(watts.items[1], &traits->watts_full) &&
                          traits->watts_idle >= 0 && traits->watts_full >= 0;
    text_list_free(&watts);
    return traits->has_wattage ||
           element_reject(element, "value", "give watts as idle:full, such as 10:25");
}

bool read_link_property(struct builder *builder, const struct element *element)
{
    const char *id = element_text(element, "id", "");
    bool is_range = text_equals(id, "wattage_range");
    if (!is_range && !text_equals(id, "wattage_off"))
        return true;
    for (uint32_t half = 0; half <= builder->link->is_split; half++) {
        struct link_traits *traits =
            traits_of_link(builder->platform, builder->link->number + half);
        if (!(is_range ? read_wattage_range(element, traits)
                       : read_watts(element, &traits->watts_off)))
            return false;
    }
    return true;
}
