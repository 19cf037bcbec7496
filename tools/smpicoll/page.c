#include "outputs.h"
#include "report/plot.h"

#include <math.h>

/* The selectors are in the table: their curves would only cover those of their choices. */
static void write_curves(FILE *page, const struct study *study, const struct series *series)
{
    size_t sizes = study->sizes.count;
    size_t algorithms_count = series->contests->entrants.count - BUILTIN_SELECTORS;
    struct plot_point *points = memory_zeroed(algorithms_count * sizes, sizeof *points);
    VECTOR(struct plot_series) curves = {0};
    for (size_t index = 0; index < algorithms_count; index++) {
        struct plot_point *curve = points + index * sizes;
        bool is_ever_timed = false;
        for (size_t i = 0; i < sizes; i++) {
            const struct contest *contest = &series->contests[i];
            curve[i] =
                (struct plot_point){(double)study->sizes.items[i],
                                    entrant_seconds(contest, &contest->entrants.items[index])};
            is_ever_timed |= !isnan(curve[i].y);
        }
        if (is_ever_timed)
            vector_push(&curves, (struct plot_series){series->contests->entrants.items[index].name,
                                                      curve, sizes});
    }
    plot_write(page, &(struct plot){NULL,
                                    {"Size", QUANTITY_BYTES, .is_log = true},
                                    {"Time", QUANTITY_SECONDS, .is_log = true},
                                    curves.items,
                                    curves.count});
    vector_free(&curves);
    memory_free(points);
}

static void write_winners(FILE *page, const struct study *study, const struct series *series)
{
    const char *headings[3 + BUILTIN_SELECTORS] = {">Size", "Fastest", ">Time"};
    for (size_t i = 0; i < BUILTIN_SELECTORS; i++)
        headings[3 + i] = selector_sources[i].name;
    struct html_table table = html_table_begin(page, headings, LENGTH(headings));
    for (size_t i = 0; i < study->sizes.count; i++) {
        const struct contest *contest = &series->contests[i];
        const struct entrant *winner = contest_winner(contest);
        double best = winner ? entrant_seconds(contest, winner) : NAN;
        html_cell_quantity(&table, (double)study->sizes.items[i], QUANTITY_BYTES);
        html_cell(&table, "%s", winner ? winner->name : "");
        html_cell_quantity(&table, best, QUANTITY_SECONDS);
        for (size_t left = BUILTIN_SELECTORS; left > 0; left--) {
            const struct entrant *entrant =
                &contest->entrants.items[contest->entrants.count - left];
            double ratio = entrant_seconds(contest, entrant) / best;
            html_cell(&table, isnan(ratio) ? "%s" : "%s, %.2f×", entrant_choice(entrant), ratio);
        }
    }
    html_table_end(&table);
}

static void write_times(FILE *page, const struct study *study, const struct series *series)
{
    text_list headings = {0};
    vector_push(&headings, text_copy("Algorithm"));
    vector_each (size, &study->sizes)
        vector_push(&headings,
                    text_format(">%s", quantity_text((double)*size, QUANTITY_BYTES).text));
    vector_push(&headings, text_copy("Not timed, because"));
    struct html_table table =
        html_table_begin(page, (const char *const *)headings.items, headings.count);
    for (size_t index = 0; index < series->contests->entrants.count; index++) {
        char *excuse = NULL;
        html_cell(&table, "%s", series->contests->entrants.items[index].name);
        for (size_t i = 0; i < study->sizes.count; i++) {
            const struct entrant *entrant = &series->contests[i].entrants.items[index];
            html_cell_quantity(&table, entrant_seconds(&series->contests[i], entrant),
                               QUANTITY_SECONDS);
            excuse = excuse ? excuse : entrant_excuse(entrant);
        }
        html_cell(&table, "%s", excuse ? excuse : "");
        memory_free(excuse);
    }
    html_table_end(&table);
    text_list_free(&headings);
}

void write_page(FILE *page, const struct study *study)
{
    const struct launch *launch = &study->venues.items[0]->launch;
    char *note = text_format("On %s, with the network model %s.",
                             launch->platform ? launch->platform : "the built-in platform",
                             launch->config.network_model);
    html_begin(page, "Collective algorithms compared", note);
    memory_free(note);
    vector_each (series, &study->series) {
        char *title = series_title(series);
        html_section(page, title, NULL);
        memory_free(title);
        if (vector_last(&study->sizes) > 0)
            write_curves(page, study, series);
        html_element(page, "h3", "The fastest, and what each selector chooses");
        write_winners(page, study, series);
        html_element(page, "h3", "All the times");
        write_times(page, study, series);
    }
    html_end(page);
}
