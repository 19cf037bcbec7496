#include "smpi/core/probe.h"

#include "smpi/core/poll.h"
#include "smpi/core/timing.h"
#include "smpi/core/transport.h"

/* Returns the message if it can be seen now. Otherwise says from when, if that is known. */
static struct message *look(struct endpoint *endpoint, struct envelope wanted, double *due)
{
    struct world *world = endpoint->comm->world;
    struct match_entry *entry =
        match_find_message(&endpoint->mailboxes[CHANNEL_PROGRAM].messages, wanted, &world->arena);
    *due = INFINITY;
    if (!entry)
        return NULL;
    struct message *message = CONTAINER_OF(entry, struct message, entry);
    if (world->config->polling == POLL_SLEEPING || message->state == MESSAGE_ARRIVED)
        return message;
    if (message->state == MESSAGE_UNDER_WAY)
        return NULL;
    if (message->state == MESSAGE_WAITING) {
        const struct endpoint *from = &endpoint->comm->peers[entry->envelope.source];
        message->visible_from += transport_envelope_delay(from, endpoint);
        message->state = MESSAGE_PROBED;
    }
    *due = message->visible_from;
    return sim_is_due(&world->sim, *due) ? message : NULL;
}

struct message *probe_once(struct endpoint *endpoint, int source, int tag)
{
    double due = INFINITY;
    poll_begin(endpoint->owner, POLL_PROBE);
    struct message *message = look(endpoint, (struct envelope){source, tag}, &due);
    poll_end(endpoint->owner, POLL_PROBE, message != NULL, due);
    return message;
}

struct message *probe_until_found(struct endpoint *endpoint, int source, int tag)
{
    struct rank *rank = endpoint->owner;
    bool polls = rank->world->config->polling == POLL_SLEEPING;
    rank_settle(rank);
    for (;;) {
        double due = INFINITY;
        struct message *message = polls ? probe_once(endpoint, source, tag)
                                        : look(endpoint, (struct envelope){source, tag}, &due);
        if (message)
            return message;
        /* Polling on when nothing else happens would hide a deadlock. */
        if (!polls || !world_is_busy(rank->world))
            rank_listen(rank, due);
    }
}

struct status probe_status(const struct message *message)
{
    return (struct status){message->bytes, message->entry.envelope.source,
                           .tag = message->entry.envelope.tag};
}
