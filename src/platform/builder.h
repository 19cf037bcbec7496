/* Builds a platform from nested elements, whatever syntax they were written in. */
#pragma once

#include "platform/changes.h"
#include "platform/platform.h"

/* Where a description comes from, and what the command line adds to it. */
struct source {
    const char *name;        /* of its file, or null; must outlive the platform */
    const char *directory;   /* where relative paths start, or null */
    struct changes *changes; /* may be null */
};

/* Set `platform` and `source`, and zero the rest. */
struct builder {
    struct platform *platform;
    struct source source;
    VECTOR(const struct element_rule *) open;
    size_t elements;

    /* What the innermost open elements stand for. */
    struct zone *zone;
    struct point *host; /* or series */
    struct declared_link *link;
    struct mount *mount;
    struct trace *trace;
    struct open_route {
        struct spot from, to, exit, entry;
        bool is_bypass, is_symmetrical;
        struct place where;
        struct route there, back;
    } route;

    /* What may be used before it is declared, and is settled at the end. */
    VECTOR(struct trace_connection) connections;
    VECTOR(struct remote_disk) remote_disks;
    VECTOR(struct trace *) traces;
    struct name_table traces_by_name, profiles_by_name;
};

bool builder_open(struct builder *builder, const struct element *element);
/* The text inside the innermost element comes in any number of pieces. */
bool builder_takes_text(const struct builder *builder);
void builder_add_text(struct builder *builder, const char *text, size_t bytes, long line);
/* Closing the outermost element completes the platform. */
bool builder_close(struct builder *builder, struct place where, struct diag *diag);
void builder_destroy(struct builder *builder);
