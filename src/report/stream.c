#include "report/stream.h"

#include "process/source_line.h"

void stream_init(struct stream *stream, struct sim *sim, const struct platform *platform, int ranks,
                 int most_ranks)
{
    *stream = (struct stream){sim, platform, ranks};
    stream->ranks.items = memory_map((size_t)most_ranks * sizeof(struct stream_rank), PAGES_SPARSE);
}

void stream_add_listener(struct stream *stream, struct listener *listener)
{
    struct listener **last = &stream->listeners;
    while (*last)
        last = &(*last)->next;
    *last = listener;
    stream->wants_posts |= listener->posted != NULL;
}

void stream_add_rank(struct stream *stream, int host)
{
    stream->ranks.items[stream->ranks.count++].host = host;
}

RARELY_CALLED static struct site *add_site(struct stream *stream, uint64_t key, const char *call,
                                           uintptr_t address)
{
    struct site *site = arena_allocate(&stream->arena, sizeof *site);
    *site = (struct site){call, address, (uint32_t)stream->sites.count,
                          .is_mpi = text_after(call, "MPI") != NULL};
    vector_push(&stream->sites, site);
    map_set(&stream->sites_by_address, key, site);
    return site;
}

inline const struct site *stream_visit(struct stream *stream, const char *call, uintptr_t address)
{
    /* One address may call several functions, through a pointer. */
    uint64_t key = address ^ (uint64_t)(uintptr_t)call << 40;
    struct site *site = map_get(&stream->sites_by_address, key);
    if (UNLIKELY(!site))
        site = add_site(stream, key, call, address);
    site->visits++;
    return site;
}

char *site_place(const struct site *site)
{
    return site->address ? source_line_text(source_line_at(site->address)) : text_copy("");
}

void table_site(struct table *table, const struct site *site)
{
    char *place = site_place(site);
    table_text(table, site->call);
    table_text(table, place);
    memory_free(place);
}
