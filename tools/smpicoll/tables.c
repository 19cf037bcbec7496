#include "outputs.h"
#include "report/csv.h"
#include "report/quantity.h"

char *series_title(const struct series *series)
{
    return text_format("%s on %d rank%s", operation_name(series->operation), series->ranks,
                       plural(series->ranks));
}

const char *entrant_choice(const struct entrant *entrant)
{
    return entrant->choice->algorithm ? "" : entrant->algorithm->name;
}

static void write_ranking(FILE *stream, const struct contest *contest)
{
    ranking timed = contest_ranking(contest);
    size_t place = 0;
    for (size_t i = 0; i < timed.count; i++) {
        const struct entrant *entrant = timed.items[i];
        if (i > 0 && entrant_beats(timed.items[i - 1], entrant))
            place = i;
        double seconds = entrant_seconds(contest, entrant);
        double best = entrant_seconds(contest, timed.items[0]);
        const char *choice = entrant_choice(entrant);
        fprintf(stream, "  %2zu  %-28s %13.3f us  %7.2fx%s%s\n", place + 1, entrant->name,
                seconds * 1e6, best > 0 ? seconds / best : 1, *choice ? "  chooses " : "", choice);
    }
    vector_free(&timed);
    vector_each (entrant, &contest->entrants) {
        char *excuse = entrant_excuse(entrant);
        if (excuse)
            fprintf(stream, "   -  %-28s %s\n", entrant->name, excuse);
        memory_free(excuse);
    }
}

void write_rankings(FILE *stream, const struct study *study)
{
    vector_each (series, &study->series) {
        char *title = series_title(series);
        for (size_t i = 0; i < study->sizes.count; i++) {
            fprintf(stream, "%s%s, %s\n", i > 0 || series > study->series.items ? "\n" : "", title,
                    quantity_text((double)study->sizes.items[i], QUANTITY_BYTES).text);
            write_ranking(stream, &series->contests[i]);
        }
        memory_free(title);
    }
}

void write_csv(FILE *stream, const struct study *study)
{
    struct csv csv = {stream};
    fputs("operation,ranks,bytes,algorithm,seconds,refused\n", stream);
    vector_each (series, &study->series) {
        for (size_t i = 0; i < study->sizes.count; i++) {
            vector_each (entrant, &series->contests[i].entrants) {
                char *excuse = entrant_excuse(entrant);
                csv_text(&csv, operation_name(series->operation));
                csv_number(&csv, series->ranks);
                csv_number(&csv, (double)study->sizes.items[i]);
                csv_text(&csv, entrant->name);
                csv_number(&csv, entrant_seconds(&series->contests[i], entrant));
                csv_text(&csv, excuse);
                csv_end_row(&csv);
                memory_free(excuse);
            }
        }
    }
}
