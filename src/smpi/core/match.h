/* The two queues in which receives and messages wait for each other, oldest first.
 *
 * A search looks at the first few entries, which nearly always settles it. Beyond those it goes
 * through an index, which lasts until the queue is empty again. So each operation is O(1),
 * amortised, with or without wildcards. */
#pragma once

#include "base/arena.h"
#include "base/list.h"

#include <mpi.h>

/* In a receive, either may be its wildcard. */
struct envelope {
    int source, tag;
};

struct match_entry {
    struct list_node in_queue;
    struct envelope envelope;
    struct match_links *links; /* while the queue is indexed */
};

/* All zeros is empty. A queue holds only receives or only messages. */
struct match_queue {
    struct list_node *entries;
    struct match_index *index;
};

void match_append(struct match_queue *queue, struct match_entry *entry, struct arena *arena);
void match_remove(struct match_queue *queue, struct match_entry *entry, struct arena *arena);

/* The oldest entry that matches, or null. */
struct match_entry *match_find_receive(struct match_queue *receives, struct envelope message,
                                       struct arena *arena);
struct match_entry *match_find_message(struct match_queue *messages, struct envelope receive,
                                       struct arena *arena);

void match_queue_destroy(struct match_queue *queue);
