/* The names and figures of a cluster's links, computed from their numbers. */
#include "base/text.h"
#include "platform/topology.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void link_name_drop_half(struct link_name *name)
{
    char *suffix = strrchr(name->text, '_');
    if (suffix && (text_equals(suffix, half_suffix(UP)) || text_equals(suffix, half_suffix(DOWN))))
        *suffix = '\0';
}

struct node_label cluster_node_label(const struct cluster *cluster, uint32_t node)
{
    if (node >= (uint32_t)cluster->hosts)
        return cluster->topology->label_switch(cluster, node - (uint32_t)cluster->hosts);
    struct node_label label;
    snprintf(label.text, sizeof label.text, "%d", radical_number(&cluster->radical, (int)node));
    return label;
}

const struct link_kind *cluster_link_kind(const struct cluster *cluster, uint32_t link)
{
    uint32_t offset = link - cluster->first_link;
    const struct link_kind *kind = NULL;
    if (link >= cluster->first_limiter)
        kind = link == cluster->backbone_link ? &cluster->backbone : &cluster->limiter;
    else if (offset % 2 <= cluster->down_offset)
        kind = cluster->topology->describe_cable(cluster, offset / 2).kind;
    return kind && kind->bandwidth > 0 ? kind : NULL;
}

static char *name_cable(const struct cluster *cluster, uint32_t number)
{
    struct cable cable = cluster->topology->describe_cable(cluster, number);
    if (cluster->is_cabinet)
        return text_format("link_%s", cluster_host_name(cluster, (int)cable.from).text);
    char *name =
        text_format("%s_link_%s", cluster->id, cluster_node_label(cluster, cable.from).text);
    if (cluster->topology != &flat_topology)
        text_append(&name, "_to_%s", cluster_node_label(cluster, cable.to).text);
    if (cable.parallel > 0)
        text_append(&name, "_%u", cable.parallel);
    return name;
}

struct link_name cluster_link_name(const struct cluster *cluster, uint32_t link)
{
    struct link_name name;
    uint32_t offset = link - cluster->first_link;
    if (link == cluster->backbone_link) {
        snprintf(name.text, sizeof name.text, "%s_backbone", cluster->id);
    } else if (link >= cluster->first_limiter) {
        snprintf(name.text, sizeof name.text, "%s_link_%s_limiter", cluster->id,
                 cluster_node_label(cluster, link - cluster->first_limiter).text);
    } else {
        char *cable = name_cable(cluster, offset / 2);
        snprintf(name.text, sizeof name.text, "%s%s", cable,
                 cluster->down_offset ? half_suffix(offset % 2) : "");
        memory_free(cable);
    }
    return name;
}

static struct hop find_among(const struct cluster *cluster, uint32_t first, uint32_t count,
                             const char *name)
{
    for (uint32_t link = first; link < first + count; link++)
        if (cluster_link_kind(cluster, link) &&
            text_equals(cluster_link_name(cluster, link).text, name))
            return (struct hop){link, cluster_link_kind(cluster, link)};
    return (struct hop){0};
}

struct hop cluster_find_link(const struct cluster *cluster, const char *name)
{
    const char *rest = text_after(name, cluster->is_cabinet ? "link_" : cluster->id);
    if (rest && text_equals(rest, "_backbone"))
        return find_among(cluster, cluster->backbone_link, 1, name);
    rest = rest ? text_after(rest, cluster->is_cabinet ? cluster->prefix : "_link_") : NULL;
    if (!rest)
        return (struct hop){0};
    if (cluster->topology != &flat_topology)
        return find_among(cluster, cluster->first_link,
                          cluster->backbone_link - cluster->first_link, name);
    int host = radical_index(&cluster->radical, strtol(rest, NULL, 10));
    if (host < 0)
        return (struct hop){0};
    struct hop hop = find_among(cluster, cable_link(cluster, (uint32_t)host, UP), 2, name);
    return hop.kind ? hop : find_among(cluster, cluster->first_limiter + (uint32_t)host, 1, name);
}
