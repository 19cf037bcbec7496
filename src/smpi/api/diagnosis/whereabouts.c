#include "smpi/api/diagnosis/whereabouts.h"

#include "base/text.h"
#include "smpi/api/diagnosis/wording.h"

enum { MAX_PLACES = 8, MAX_NEEDS = 3, INDENT = 4 };

struct place_of_ranks {
    const struct rank *first;
    struct backtrace backtrace;
    struct rank_list others;
};

void rank_backtrace(const struct rank *rank, void *signal_context, struct backtrace *backtrace)
{
    bool is_running = rank->world->sim.running == &rank->actor;
    if (is_running && signal_context)
        backtrace_of_signal(backtrace, signal_context);
    else if (is_running)
        backtrace_here(backtrace);
    else if (rank->actor.context && rank->stage != RANK_EXITED)
        backtrace_of_context(backtrace, rank->actor.context);
    else
        *backtrace = (struct backtrace){0};
}

static void word_state(char **text, const struct rank *rank, bool is_stuck)
{
    if (rank->call_name && is_stuck)
        text_append(text, " %s in %s", rank->polls_in_vain ? "polls for ever" : "waits",
                    rank->call_name);
    else if (rank->call_name)
        text_append(text, " is in %s", rank->call_name);
    else if (rank->world->sim.running == &rank->actor)
        text_append(text, " computes");
    else
        text_append(text, rank->actor.context ? " lets simulated time pass" : " has not started");
}

static bool are_alike(const struct need *a, const struct need *b)
{
    return a->kind == NEED_COLLECTIVE && b->kind == a->kind && a->endpoint == b->endpoint &&
           a->tag == b->tag;
}

static void word_needs(char **text, const struct needs *needs, const struct rank *rank)
{
    const struct need *list = NULL;
    size_t count = needs_of(needs, rank, &list);
    size_t distinct = 0;
    for (size_t i = 0; i < count; i++) {
        if ((i > 0 && are_alike(&list[i - 1], &list[i])) || ++distinct > MAX_NEEDS)
            continue;
        text_append(text, "%*sneeds: ", INDENT, "");
        word_need(text, &list[i]);
        text_append(text, "\n");
    }
    if (distinct > MAX_NEEDS)
        text_append(text, "%*sand %zu more such things\n", INDENT, "", distinct - MAX_NEEDS);
}

static void word_entry(char **text, const struct place_of_ranks *place, const struct needs *needs,
                       bool is_stuck)
{
    text_append(text, "  ");
    word_rank(text, place->first);
    word_state(text, place->first, is_stuck);
    word_place(text, &place->backtrace);
    if (place->others.count > 0) {
        text_append(text, place->others.count == 1 ? ", like rank " : ", like %d more: ranks ",
                    place->others.count);
        word_rank_list(text, &place->others);
    }
    text_append(text, "\n");
    word_call(text, place->first, INDENT);
    word_needs(text, needs, place->first);
    word_backtrace(text, &place->backtrace, INDENT);
}

void word_whereabouts(char **text, struct world *world, const struct needs *needs,
                      void *signal_context, bool are_stuck)
{
    struct place_of_ranks places[MAX_PLACES];
    struct place_of_ranks *end = places;
    struct rank_list elsewhere = {0};
    struct rank_list ended = {0};
    for (const struct rank *rank = world->ranks; rank < world->ranks + world->size; rank++) {
        if (rank->stage == RANK_EXITED) {
            rank_list_add(&ended, rank->process.index);
            continue;
        }
        struct backtrace backtrace;
        rank_backtrace(rank, signal_context, &backtrace);
        struct place_of_ranks *place = places;
        while (place < end && (place->first->call_name != rank->call_name ||
                               memcmp(&place->backtrace, &backtrace, sizeof backtrace) != 0))
            place++;
        if (place < end)
            rank_list_add(&place->others, rank->process.index);
        else if (end < places + MAX_PLACES)
            *end++ = (struct place_of_ranks){rank, backtrace};
        else
            rank_list_add(&elsewhere, rank->process.index);
    }
    for (const struct place_of_ranks *place = places; place < end; place++)
        word_entry(text, place, needs, are_stuck);
    const struct rank_list *lists[] = {&elsewhere, &ended};
    for (size_t i = 0; i < LENGTH(lists); i++) {
        if (lists[i]->count == 0)
            continue;
        text_append(text, "  %s: rank%s ", lists[i] == &ended ? "ended" : "at other places",
                    plural(lists[i]->count));
        word_rank_list(text, lists[i]);
        text_append(text, "\n");
    }
}
