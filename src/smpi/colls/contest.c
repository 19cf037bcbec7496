#include "smpi/colls/contest.h"

static void enter(struct contest *contest, const char *name)
{
    struct selection *selection = contest->bench->selection;
    enum coll_operation operation = contest->call.operation;
    struct entrant entrant = {name, selection_named(selection, operation, name)};
    if (entrant.choice->algorithm)
        entrant.unmet_needs = facts_lack(&contest->facts, entrant.choice->algorithm->needs);
    if (!entrant.unmet_needs)
        entrant.algorithm =
            selection_resolve(selection, entrant.choice, operation, &contest->facts);
    vector_each (other, &contest->entrants) {
        if (entrant.algorithm && other->algorithm &&
            algorithms_are_alike(other->algorithm, entrant.algorithm))
            break;
        entrant.twin++;
    }
    vector_push(&contest->entrants, entrant);
}

void contest_open(struct contest *contest, struct bench *bench, const struct trial_call *call)
{
    *contest = (struct contest){bench, *call, trial_facts(bench, call)};
    for_each_algorithm (algorithm, call->operation)
        enter(contest, algorithm->name);
    for (size_t i = 0; i < BUILTIN_SELECTORS; i++)
        enter(contest, selector_sources[i].name);
}

void contest_destroy(struct contest *contest)
{
    vector_free(&contest->entrants);
}

bool contest_settle(struct contest *contest, struct entrant *entrant)
{
    const struct entrant *twin = &contest->entrants.items[entrant->twin];
    if (entrant->result.outcome == TRIAL_UNTRIED && !twin->result.has_used_own)
        entrant->result = twin->result;
    return entrant->algorithm && entrant->result.outcome == TRIAL_UNTRIED;
}

struct trial_result contest_try(const struct contest *contest, const struct entrant *entrant,
                                double deadline)
{
    return trial_run(contest->bench, &contest->call, entrant->choice, entrant->algorithm, deadline);
}

bool entrant_beats(const struct entrant *a, const struct entrant *b)
{
    return a->result.outcome == TRIAL_TIMED &&
           (!b || a->result.seconds < b->result.seconds * (1 - 1e-9));
}

const struct entrant *contest_winner(const struct contest *contest)
{
    const struct entrant *winner = NULL;
    vector_each (entrant, &contest->entrants)
        if (entrant_beats(entrant, winner))
            winner = entrant;
    return winner;
}

char *entrant_excuse(const struct entrant *entrant)
{
    if (entrant->unmet_needs)
        return text_format("it needs %s", need_description(entrant->unmet_needs));
    switch (entrant->result.outcome) {
    case TRIAL_TOO_LARGE:
        return text_format("it posts over %d GiB of requests at once, too many for a trial",
                           MAX_TRIAL_GIB);
    case TRIAL_FAILED:
        return text_copy("it needs a route that the platform lacks");
    case TRIAL_LOST:
        return text_copy("its trial was killed, perhaps for lack of memory");
    default:
        return NULL;
    }
}
