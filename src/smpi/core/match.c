#include "smpi/core/match.h"

#include "base/map.h"

enum { SCANNED_ENTRIES = 8 };

/* A view files the entries under their envelopes, with some parts replaced by wildcards. Receives
 * need only the exact view. Messages need the view of each kind of receive that has looked for one;
 * a receive of anything takes the first of the queue. */
enum match_view { EXACT, ANY_SOURCE, ANY_TAG, VIEWS, ANYTHING = ANY_SOURCE | ANY_TAG };

struct match_links {
    struct list_node in_view[VIEWS];
    struct match_entry *entry;
    uint64_t sequence;
};

struct match_index {
    struct map views[VIEWS]; /* from a key to the list of its entries */
    unsigned views_in_use;   /* a bit for each */
    unsigned wildcards_seen; /* likewise, for the kinds of receive in the queue */
    uint64_t next_sequence;
};

static enum match_view view_for(struct envelope receive)
{
    return (receive.source == MPI_ANY_SOURCE ? ANY_SOURCE : EXACT) |
           (receive.tag == MPI_ANY_TAG ? ANY_TAG : EXACT);
}

static uint64_t key_in(enum match_view view, struct envelope envelope)
{
    uint32_t source = (uint32_t)(view & ANY_SOURCE ? MPI_ANY_SOURCE : envelope.source);
    uint32_t tag = (uint32_t)(view & ANY_TAG ? MPI_ANY_TAG : envelope.tag);
    return (uint64_t)tag << 32 | source;
}

static struct match_entry *entry_of(struct list_node *in_queue)
{
    return CONTAINER_OF(in_queue, struct match_entry, in_queue);
}

static bool is_indexed(const struct match_queue *queue)
{
    return queue->index && queue->index->views_in_use;
}

static void file_entry(struct match_index *index, enum match_view view, struct match_entry *entry,
                       struct arena *arena)
{
    if (!entry->links) {
        entry->links = arena_allocate(arena, sizeof *entry->links);
        entry->links->entry = entry;
        entry->links->sequence = index->next_sequence++;
        index->wildcards_seen |= 1U << view_for(entry->envelope);
    }
    uint64_t key = key_in(view, entry->envelope);
    struct list_node *alike = map_get(&index->views[view], key);
    if (!alike)
        map_set(&index->views[view], key, &entry->links->in_view[view]);
    list_append(&alike, &entry->links->in_view[view]);
}

static __attribute__((noinline)) void index_entry(struct match_index *index,
                                                  struct match_entry *entry, struct arena *arena)
{
    for (enum match_view view = EXACT; view < VIEWS; view++)
        if (index->views_in_use & 1U << view)
            file_entry(index, view, entry, arena);
}

inline void match_append(struct match_queue *queue, struct match_entry *entry, struct arena *arena)
{
    entry->links = NULL;
    list_append(&queue->entries, &entry->in_queue);
    if (is_indexed(queue))
        index_entry(queue->index, entry, arena);
}

static __attribute__((noinline)) void unindex_entry(struct match_queue *queue,
                                                    struct match_entry *entry, struct arena *arena)
{
    struct match_index *index = queue->index;
    for (enum match_view view = EXACT; view < VIEWS; view++) {
        if (!(index->views_in_use & 1U << view))
            continue;
        uint64_t key = key_in(view, entry->envelope);
        struct list_node *alike = map_get(&index->views[view], key);
        list_remove(&alike, &entry->links->in_view[view]);
        map_set(&index->views[view], key, alike);
    }
    arena_free(arena, entry->links, sizeof *entry->links);
    if (!queue->entries)
        index->views_in_use = index->wildcards_seen = 0;
}

inline void match_remove(struct match_queue *queue, struct match_entry *entry, struct arena *arena)
{
    list_remove(&queue->entries, &entry->in_queue);
    if (entry->links)
        unindex_entry(queue, entry, arena);
}

static struct match_links *oldest_under(struct match_queue *queue, enum match_view view,
                                        uint64_t key, struct arena *arena)
{
    if (!queue->index)
        queue->index = memory_zeroed(1, sizeof *queue->index);
    if (!(queue->index->views_in_use & 1U << view)) {
        queue->index->views_in_use |= 1U << view;
        for (struct list_node *node = queue->entries; node; node = list_next(queue->entries, node))
            file_entry(queue->index, view, entry_of(node), arena);
    }
    struct list_node *first = map_get(&queue->index->views[view], key);
    return first ? CONTAINER_OF(first - view, struct match_links, in_view) : NULL;
}

static __attribute__((noinline)) struct match_entry *
look_up(struct match_queue *queue, struct envelope wanted, bool holds_receives, struct arena *arena)
{
    enum match_view view = view_for(wanted);
    struct match_links *oldest = oldest_under(queue, view, key_in(view, wanted), arena);
    for (view = ANY_SOURCE; holds_receives && view <= ANYTHING; view++) {
        if (!(queue->index->wildcards_seen & 1U << view))
            continue;
        struct match_links *other = oldest_under(queue, EXACT, key_in(view, wanted), arena);
        if (other && (!oldest || other->sequence < oldest->sequence))
            oldest = other;
    }
    return oldest ? oldest->entry : NULL;
}

static inline bool matches(struct envelope receive, struct envelope message)
{
    return (receive.source == message.source || receive.source == MPI_ANY_SOURCE) &&
           (receive.tag == message.tag || receive.tag == MPI_ANY_TAG);
}

static inline struct match_entry *find(struct match_queue *queue, struct envelope wanted,
                                       bool holds_receives, struct arena *arena)
{
    struct list_node *node = queue->entries;
    for (int seen = 0; node; seen++, node = list_next(queue->entries, node)) {
        struct match_entry *entry = entry_of(node);
        if (holds_receives ? matches(entry->envelope, wanted) : matches(wanted, entry->envelope))
            return entry;
        if (entry->links || seen == SCANNED_ENTRIES)
            return look_up(queue, wanted, holds_receives, arena);
    }
    return NULL;
}

inline struct match_entry *match_find_receive(struct match_queue *receives, struct envelope message,
                                              struct arena *arena)
{
    return find(receives, message, true, arena);
}

inline struct match_entry *match_find_message(struct match_queue *messages, struct envelope receive,
                                              struct arena *arena)
{
    return find(messages, receive, false, arena);
}

void match_queue_destroy(struct match_queue *queue)
{
    for (enum match_view view = EXACT; queue->index && view < VIEWS; view++)
        map_destroy(&queue->index->views[view]);
    memory_free(queue->index);
}
