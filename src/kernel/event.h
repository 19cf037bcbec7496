/* The queue of things that will happen. Events of one date happen in the order of their scheduling.
 *
 * Regular programs schedule thousands of events for the very same date. These form one batch with
 * a single place in the heap, so that each costs O(1). */
#pragma once

#include "base/heap.h"
#include "base/list.h"

enum event_state { EVENT_IDLE, EVENT_LEADS_BATCH, EVENT_FOLLOWS };

/* Lives inside the object that it concerns. */
struct event {
    struct list_node batch;
    struct heap_node node; /* in use while it leads its batch */
    double date;
    void (*fire)(struct event *event);
    enum event_state state;
};

enum { EVENT_RECENT_BITS = 7 };

/* All zeros is an empty queue. */
struct event_queue {
    struct heap batches;
    size_t pending;
    struct recent_batch {
        double date;
        struct event *leader;
    } recent[1 << EVENT_RECENT_BITS]; /* the newest batch of some dates, by a hash of the date */
};

/* Schedules an idle event, or moves a pending one. */
void event_schedule(struct event_queue *queue, struct event *event, double date);
/* Does nothing to an idle event. */
void event_cancel(struct event_queue *queue, struct event *event);

/* A background event happens in its turn, but is not counted as pending, so it keeps no simulation
 * going. It cannot be moved or cancelled, and its `fire` must start with the second function. */
static inline void event_schedule_background(struct event_queue *queue, struct event *event,
                                             double date)
{
    event_schedule(queue, event, date);
    queue->pending--;
}

static inline void event_note_background_fired(struct event_queue *queue)
{
    queue->pending++;
}

/* Requires a pending event. */
static inline struct event *event_earliest(const struct event_queue *queue)
{
    return CONTAINER_OF(heap_first(&queue->batches).node, struct event, node);
}

static inline void event_queue_destroy(struct event_queue *queue)
{
    heap_destroy(&queue->batches);
}
