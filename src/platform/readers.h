/* What the builder does with each element. The attributes have been checked and trimmed. */
#pragma once

#include "platform/builder.h"

typedef bool element_reader(struct builder *builder, const struct element *element);
typedef bool element_closer(struct builder *builder, struct diag *diag);

static inline const char *keep_text(struct platform *platform, const char *text)
{
    return platform_keep(platform, text_copy(text));
}

/* read_zones.c */
element_reader read_root, read_zone, read_router, read_cluster, read_cabinet;
element_closer close_zone, check_host_names;
/* Makes a member of the open zone, named by the attribute. Null if it cannot. */
struct point *declare_point(struct builder *builder, enum point_kind kind,
                            const struct element *element, const char *attribute);
/* The host, router or zone that an attribute names. */
bool read_spot(const struct builder *builder, const struct element *element, const char *attribute,
               struct spot *spot);
bool check_name(const struct element *element, const char *attribute);
bool require_star_zone(const struct builder *builder, const struct element *element);

/* read_hosts.c */
struct remote_disk {
    struct mount *mount;
    const char *disk, *owner;
    struct place where;
};

element_reader read_host, read_peer, read_host_property, read_disk, read_disk_property;
element_closer find_remote_disks;
/* Numbers the hosts of a point, and reads what they are like. */
bool declare_hosts(struct builder *builder, struct point *point, const struct element *element);
/* Reads whichever of `speed`, `core` and `pstate` the element has. */
bool read_processor(struct platform *platform, struct host_kind *kind,
                    const struct element *element);
/* A kind that only this host has. */
struct host_kind *own_host_kind(struct platform *platform, int host);

/* read_links.c */
element_reader read_link, read_backbone, read_host_link, read_link_property;
/* Null if it cannot. */
struct declared_link *declare_link(struct builder *builder, const char *name, struct link_kind kind,
                                   bool is_split, const struct element *element);
/* The link that an attribute names. */
bool read_hop(const struct builder *builder, const struct element *element, const char *attribute,
              struct hop *hop);
/* By direction. False unless the name has both halves. */
bool find_link_halves(const struct platform *platform, const char *name, struct hop halves[2]);
struct link_traits *traits_of_link(struct platform *platform, uint32_t link);
bool read_watts(const struct element *element, double *watts);

/* read_routes.c */
element_reader read_route, read_bypass, read_route_link;
element_closer close_route;

/* read_profiles.c */
struct trace {
    const char *id, *file;
    double period;
    struct place where; /* of its text, if it has any */
    VECTOR(char) text;
};

struct trace_connection {
    const char *trace, *element;
    enum profile_kind kind;
    bool is_to_host;
    struct place where;
};

element_reader read_trace, read_trace_connection;
element_closer connect_traces;
/* Both read the attributes that name profile files. */
bool read_host_profiles(struct builder *builder, const struct element *element,
                        struct host_kind *kind);
bool read_link_profiles(struct builder *builder, const struct element *element,
                        const struct declared_link *link);
