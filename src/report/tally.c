#include "report/tally.h"

const char *const activity_names[ACTIVITIES] = {"computing", "communicating", "waiting",
                                                "sleeping"};
const char tally_asleep[] = "sleep";

struct call_total *tally_find(struct tally *tally, const char *call)
{
    size_t slot = (uintptr_t)call / 4 % LENGTH(tally->calls);
    while (tally->calls[slot].call && tally->calls[slot].call != call)
        slot = (slot + 1) % LENGTH(tally->calls);
    tally->calls[slot].call = call;
    return &tally->calls[slot];
}

static void describe_dearest(struct table *calls, double whole, struct findings *findings)
{
    enum { MOST_CALLS = 3 };
    table_rank_totals(calls, MOST_CALLS);
    char *list = NULL;
    for (size_t i = 0; i < table_rows(calls); i++) {
        const struct value *row = table_row(calls, i);
        text_append(&list, "%s%s %s", list ? ", " : "", row[0].text,
                    quantity_text(row[1].number / whole, QUANTITY_SHARE).text);
    }
    if (list)
        findings_line(findings, "Dearest calls: %s.", list);
    memory_free(list);
    table_rank(calls, 1, 0);
}

void tally_describe(const struct tally *tally, int ranks, struct findings *findings)
{
    static const char *const labels[ACTIVITIES] = {"Computing", "Communicating", "Waiting",
                                                   "Sleeping"};
    struct table calls = {.width = 3};
    double in_calls = 0;
    for (size_t i = 0; i < LENGTH(tally->calls); i++) {
        if (!tally->calls[i].call)
            continue;
        table_text(&calls, tally->calls[i].call);
        table_total(&calls, tally->calls[i].seconds, 0);
        in_calls += tally->calls[i].seconds;
    }
    double communicating = min_double(tally->communicating, in_calls);
    double seconds[ACTIVITIES] = {tally->computing, communicating, in_calls - communicating,
                                  tally->sleeping};
    double whole = tally->computing + in_calls + tally->sleeping;
    char *split = NULL;
    for (int i = 0; i < ACTIVITIES; i++) {
        bool is_shown = i != SLEEPING || seconds[i] > 0;
        findings_number(findings, activity_names[i], is_shown ? labels[i] : NULL,
                        seconds[i] / ranks, QUANTITY_SECONDS);
        if (is_shown)
            text_append(&split, "%s%s %s", split ? ", " : "",
                        quantity_text(seconds[i] / whole, QUANTITY_SHARE).text, activity_names[i]);
    }
    if (whole > 0)
        findings_line(findings, "The ranks' time: %s.", split);
    describe_dearest(&calls, whole, findings);
    memory_free(split);
    vector_free(&calls.cells);
}
