#include "kernel/event.h"

#include <string.h>

static inline struct recent_batch *recent_for(struct event_queue *queue, double date)
{
    uint64_t bits = 0;
    memcpy(&bits, &date, sizeof bits);
    return &queue->recent[hash_word(bits) >> (64 - EVENT_RECENT_BITS)];
}

static inline bool is_alone(const struct event *event)
{
    return event->batch.next == &event->batch;
}

static inline void pass_lead(struct event_queue *queue, struct event *leader, struct event *heir)
{
    struct recent_batch *recent = recent_for(queue, leader->date);
    if (recent->leader == leader)
        recent->leader = heir;
}

inline void event_cancel(struct event_queue *queue, struct event *event)
{
    if (event->state == EVENT_IDLE)
        return;
    if (is_alone(event)) {
        pass_lead(queue, event, NULL);
        heap_remove(&queue->batches, &event->node);
    } else {
        struct list_node *batch = &event->batch;
        list_remove(&batch, &event->batch);
        if (event->state == EVENT_LEADS_BATCH) {
            struct event *heir = CONTAINER_OF(batch, struct event, batch);
            heir->state = EVENT_LEADS_BATCH;
            pass_lead(queue, event, heir);
            heap_replace(&queue->batches, &event->node, &heir->node);
        }
    }
    event->state = EVENT_IDLE;
    queue->pending--;
}

void event_schedule(struct event_queue *queue, struct event *event, double date)
{
    struct recent_batch *recent = recent_for(queue, date);
    bool joins = recent->date == date && recent->leader && recent->leader != event;
    if (event->state != EVENT_IDLE && is_alone(event) && !joins) {
        pass_lead(queue, event, NULL);
        heap_rekey(&queue->batches, &event->node, date);
        *recent = (struct recent_batch){date, event};
        event->date = date;
        return;
    }
    if (event->state != EVENT_IDLE)
        event_cancel(queue, event);

    struct list_node *batch = joins ? &recent->leader->batch : NULL;
    list_append(&batch, &event->batch);
    event->date = date;
    event->state = joins ? EVENT_FOLLOWS : EVENT_LEADS_BATCH;
    queue->pending++;
    if (!joins) {
        heap_insert(&queue->batches, &event->node, date);
        *recent = (struct recent_batch){date, event};
    }
}
