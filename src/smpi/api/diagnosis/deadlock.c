#include "smpi/api/diagnosis/deadlock.h"

#include "base/text.h"
#include "process/images.h"
#include "smpi/api/diagnosis/whereabouts.h"
#include "smpi/api/diagnosis/wording.h"

enum { MAX_HOPS_SHOWN = 6, MAX_NEAR_MISSES = 3, MAX_MESSAGE_SITES = 5 };

/* Of those that a rank waits for, one that waits too comes first. Null if none is known. */
static const struct rank *awaited_by(const struct needs *needs, const struct rank *rank)
{
    const struct need *list = NULL;
    const struct rank *awaited = NULL;
    size_t count = needs_of(needs, rank, &list);
    for (size_t i = 0; i < count && (!awaited || awaited->stage == RANK_EXITED); i++)
        awaited = list[i].peer ? list[i].peer : awaited;
    return awaited;
}

/* A rank on a cycle, or else the first that waits for a known rank, or else null. */
static const struct rank *find_start(const struct world *world, const struct needs *needs)
{
    size_t *walk_of = memory_zeroed((size_t)world->size, sizeof *walk_of); /* that came by */
    const struct rank *start = NULL;
    bool is_cycle = false;
    for (size_t walk = 1; walk <= needs->list.count && !is_cycle; walk++) {
        const struct need *need = &needs->list.items[walk - 1];
        const struct rank *rank = need->rank;
        for (; rank && !walk_of[rank->process.index]; rank = awaited_by(needs, rank))
            walk_of[rank->process.index] = walk;
        is_cycle = rank && walk_of[rank->process.index] == walk;
        if (is_cycle || (!start && need->peer))
            start = is_cycle ? rank : need->rank;
    }
    memory_free(walk_of);
    return start;
}

static void word_chain(char **text, const struct world *world, const struct needs *needs)
{
    const struct rank *start = find_start(world, needs);
    if (!start)
        return;
    char *links = NULL;
    const struct rank *last = start;
    int length = 0;
    for (const struct rank *next = NULL;
         (length == 0 || last != start) && (next = awaited_by(needs, last)); last = next)
        if (++length <= MAX_HOPS_SHOWN)
            text_append(&links, "%s for rank %d", length == 1 ? " waits" : ", which waits",
                        next->process.index);
    if (length > MAX_HOPS_SHOWN)
        text_append(&links, ", and so on through %d ranks, to rank %d", length,
                    last->process.index);
    text_append(text, "  %s: rank %d%s%s\n", last == start ? "cycle" : "chain",
                start->process.index, links, last->stage == RANK_EXITED ? ", which has ended" : "");
    memory_free(links);
}

static void word_near_misses(char **text, const struct needs *needs)
{
    int found = 0;
    vector_each (need, &needs->list) {
        const struct message *message = needs_near_miss(needs, need);
        if (!message || ++found > MAX_NEAR_MISSES)
            continue;
        const char *difference =
            message->to != need->endpoint                                          ? "communicator"
            : need->tag != MPI_ANY_TAG && need->tag != message->entry.envelope.tag ? "tag"
                                                                                   : "source";
        text_append(text, "  near miss: rank %d needs ", need->rank->process.index);
        word_need(text, need);
        text_append(text, "\n    one with another %s is pending: ", difference);
        word_message(text, message);
        text_append(text, "\n");
    }
    if (found > MAX_NEAR_MISSES)
        text_append(text, "  more near misses: %d\n", found - MAX_NEAR_MISSES);
}

/* The standard allows both, so a program that needs otherwise is wrong, even if it usually works.
 */
static void word_strictness(char **text, const struct config *config, const struct needs *needs)
{
    const struct need *short_send = NULL;
    bool has_collective = false;
    vector_each (need, &needs->list) {
        if (!short_send && need->kind == NEED_RECEIVER &&
            (double)need->bytes < config->detached_below)
            short_send = need;
        has_collective |= need->kind == NEED_COLLECTIVE;
    }
    if (short_send && config->buffering == BUFFERING_ZERO)
        text_append(text,
                    "  note: no send is buffered in this run; a program may not rely on it, "
                    "even for the %ld bytes of rank %d\n",
                    short_send->bytes, short_send->rank->process.index);
    if (has_collective && config->collectives_synchronise)
        text_append(text,
                    "  note: every collective call synchronises in this run; a program may not "
                    "rely on leaving one early\n");
}

char *deadlock_explain(struct world *world)
{
    char *text = NULL;
    struct needs needs = needs_gather(world);
    word_chain(&text, world, &needs);
    word_near_misses(&text, &needs);
    word_strictness(&text, world->config, &needs);
    word_whereabouts(&text, world, &needs, NULL, true);
    needs_destroy(&needs);
    return text;
}

char *unreceived_explain(struct world *world)
{
    struct needs needs = needs_gather(world);
    struct {
        const struct message *first;
        size_t others;
    } sites[MAX_MESSAGE_SITES];
    size_t site_count = 0;
    vector_each (pending, &needs.messages) {
        size_t site = 0;
        while (site < site_count && image_to_original(sites[site].first->sent_from) !=
                                        image_to_original(pending->message->sent_from))
            site++;
        if (site < site_count)
            sites[site].others++;
        else if (site < MAX_MESSAGE_SITES)
            sites[site_count++] = (__typeof__(*sites)){pending->message, 0};
    }
    char *text = NULL;
    if (site_count > 0)
        text_append(
            &text,
            "smpirun: warning: at %.9g s, the run has ended with %zu message%s never received\n",
            world->sim.now, needs.messages.count, plural((int64_t)needs.messages.count));
    for (size_t site = 0; site < site_count; site++) {
        text_append(&text, "  ");
        word_message(&text, sites[site].first);
        text_append(&text, sites[site].others ? ", and %zu more from there\n" : "\n",
                    sites[site].others);
    }
    needs_destroy(&needs);
    return text;
}
