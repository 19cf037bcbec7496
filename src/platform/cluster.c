#include "platform/cluster.h"

#include "base/text.h"
#include "platform/platform.h"
#include "platform/topology.h"

#include <ctype.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

enum { MAX_DIGITS = 10 };

int topology_read_numbers(const char *text, uint32_t *numbers, int most)
{
    text_list pieces = text_split(text, ",");
    int count = pieces.count <= (size_t)most ? (int)pieces.count : 0;
    for (int i = 0; i < count; i++) {
        int64_t number = 0;
        if (!text_to_integer(pieces.items[i], 1, INT_MAX, &number))
            count = 0;
        numbers[i] = (uint32_t)number;
    }
    text_list_free(&pieces);
    return count;
}

static bool read_optional_link(const struct element *element, const char *bandwidth,
                               const char *latency, struct link_kind *link)
{
    if (!element_quantity(element, bandwidth, UNITS_BANDWIDTH, ZERO_OR_MORE, &link->bandwidth) ||
        !element_quantity(element, latency, UNITS_TIME, ZERO_OR_MORE, &link->latency))
        return false;
    if (link->latency > 0 && link->bandwidth == 0)
        return element_reject(element, latency, "this link also needs a positive %s", bandwidth);
    return true;
}

static bool read_links(struct cluster *cluster, const struct element *element)
{
    int cable_policy = POLICY_SPLITDUPLEX;
    int backbone_policy = POLICY_SHARED;
    bool valid =
        element_quantity(element, "bw", UNITS_BANDWIDTH, ABOVE_ZERO, &cluster->cable.bandwidth) &&
        element_quantity(element, "lat", UNITS_TIME, ZERO_OR_MORE, &cluster->cable.latency) &&
        element_quantity(element, "limiter_link", UNITS_BANDWIDTH, ZERO_OR_MORE,
                         &cluster->limiter.bandwidth) &&
        read_optional_link(element, "bb_bw", "bb_lat", &cluster->backbone) &&
        read_optional_link(element, "loopback_bw", "loopback_lat", &cluster->loopback) &&
        element_keyword(element, "sharing_policy", SHARING_POLICIES, &cable_policy) &&
        element_keyword(element, "bb_sharing_policy", "SHARED|FATPIPE", &backbone_policy);
    cluster->down_offset = cable_policy >= POLICY_SPLITDUPLEX;
    cluster->cable.is_fatpipe = cable_policy == POLICY_FATPIPE;
    cluster->backbone.is_fatpipe = backbone_policy == POLICY_FATPIPE;
    cluster->loopback.is_fatpipe = true;
    return valid;
}

static bool read_topology(struct cluster *cluster, const struct element *element)
{
    static const struct topology *const topologies[] = {&flat_topology, &torus_topology,
                                                        &fat_tree_topology, &dragonfly_topology};
    int choice = 0;
    struct topology_size size = {0};
    if (!element_keyword(element, "topology", "FLAT|TORUS|FAT_TREE|DRAGONFLY", &choice))
        return false;
    cluster->topology = topologies[choice];
    if (!cluster->topology->read(cluster, element, &size))
        return false;

    if (size.hosts > cluster->radical.count)
        return element_reject(element, "radical",
                              "the topology needs %.0f hosts, and this lists %d", size.hosts,
                              cluster->radical.count);
    if (cluster->first_link + 2 * size.cables + size.hosts + size.switches > MAX_LINKS)
        return element_reject(element, "topo_parameters",
                              "it takes the platform past the limit of %d links", MAX_LINKS);
    if (size.hosts < cluster->radical.count)
        diag_notice(element->diag, element->where,
                    "the topology holds only the first %.0f of the %d hosts listed", size.hosts,
                    cluster->radical.count);
    if (cluster->topology != &flat_topology && cluster->backbone.bandwidth > 0)
        diag_notice(element->diag, element->where,
                    "bb_bw has no effect: only a FLAT cluster has a backbone");
    cluster->hosts = (int)size.hosts;
    cluster->first_limiter = cluster->first_link + (uint32_t)(2 * size.cables);
    cluster->backbone_link = cluster->first_limiter + (uint32_t)(size.hosts + size.switches);
    return true;
}

bool cluster_read(struct cluster *cluster, const struct element *element, int max_hosts)
{
    cluster->id = text_copy(element_text(element, "id", ""));
    cluster->prefix = text_copy(element_text(element, "prefix", ""));
    cluster->suffix = text_copy(element_text(element, "suffix", ""));
    cluster->where = element->where;
    cluster->is_cabinet = text_equals(element->name, "cabinet");
    if (strlen(cluster->prefix) + MAX_DIGITS + strlen(cluster->suffix) > MAX_NAME_BYTES)
        return element_reject(element, "prefix", "prefix and suffix may have %d bytes together",
                              MAX_NAME_BYTES - MAX_DIGITS);
    const char *problem =
        radical_parse(&cluster->radical, element_text(element, "radical", ""), max_hosts);
    if (problem)
        return element_reject(element, "radical", "%s", problem);
    return read_links(cluster, element) && read_topology(cluster, element);
}

void cluster_destroy(struct cluster *cluster)
{
    for (int host = 0; cluster->host_names && host < cluster->hosts; host++)
        memory_free(cluster->host_names[host]);
    memory_free(cluster->host_names);
    memory_free(cluster->id);
    memory_free(cluster->prefix);
    memory_free(cluster->suffix);
    radical_free(&cluster->radical);
}

struct host_name cluster_host_name(const struct cluster *cluster, int host)
{
    struct host_name name;
    if (cluster->host_names)
        snprintf(name.text, sizeof name.text, "%s", cluster->host_names[host]);
    else
        snprintf(name.text, sizeof name.text, "%s%d%s", cluster->prefix,
                 radical_number(&cluster->radical, host), cluster->suffix);
    return name;
}

int cluster_find_host(const struct cluster *cluster, const char *name)
{
    for (int host = 0; cluster->host_names && host < cluster->hosts; host++)
        if (text_equals(cluster->host_names[host], name))
            return host;
    const char *digits = text_after(name, cluster->prefix);
    if (!digits || cluster->host_names)
        return -1;
    int64_t length = (int64_t)strlen(digits) - (int64_t)strlen(cluster->suffix);
    if (length < 1 || length > MAX_DIGITS || (length > 1 && digits[0] == '0') ||
        !text_equals(digits + length, cluster->suffix))
        return -1;
    int64_t number = 0;
    for (int64_t i = 0; i < length; i++) {
        if (!isdigit((unsigned char)digits[i]))
            return -1;
        number = 10 * number + (digits[i] - '0');
    }
    int host = radical_index(&cluster->radical, number);
    return host < cluster->hosts ? host : -1;
}

/* Whether a name can start with both prefixes: the longer may only add digits. */
static bool prefixes_can_clash(const char *a, const char *b)
{
    const char *rest = text_after(a, b) ? text_after(a, b) : text_after(b, a);
    return rest && (!*rest || isdigit((unsigned char)*rest));
}

static bool suffixes_can_clash(const char *a, const char *b)
{
    size_t a_length = strlen(a);
    size_t b_length = strlen(b);
    return a_length < b_length ? text_equals(a, b + (b_length - a_length))
                               : text_equals(b, a + (a_length - b_length));
}

/* Whether the numbers of like names lie apart, as when racks are numbered one after the other. */
static bool numbers_lie_apart(const struct cluster *a, const struct cluster *b)
{
    const struct radical_range *last = &vector_last(&a->radical.ascending);
    return text_equals(a->prefix, b->prefix) && text_equals(a->suffix, b->suffix) &&
           (int64_t)last->first + last->count <= b->radical.ascending.items[0].first;
}

bool cluster_find_shared_name(const struct cluster *a, const struct cluster *b,
                              struct host_name *name)
{
    if (!prefixes_can_clash(a->prefix, b->prefix) || !suffixes_can_clash(a->suffix, b->suffix) ||
        numbers_lie_apart(a, b) || numbers_lie_apart(b, a))
        return false;
    const struct cluster *smaller = a->hosts < b->hosts ? a : b;
    for (int host = 0; host < smaller->hosts; host++) {
        *name = cluster_host_name(smaller, host);
        if (cluster_find_host(smaller == a ? b : a, name->text) >= 0)
            return true;
    }
    return false;
}
