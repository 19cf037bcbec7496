#include "outputs.h"

static const char *winner_name(const struct contest *contest)
{
    const struct entrant *winner = contest_winner(contest);
    return winner ? winner->name : selector_sources[SELECTOR_MPICH4].name;
}

/* Each rule is bounded on both sides, so that where a winner cannot serve, mpich4 chooses and not
 * the winner of another size. */
static void write_series(FILE *stream, const struct study *study, const struct series *series)
{
    for (size_t first = 0, end = 0; first < study->sizes.count; first = end) {
        const char *name = winner_name(&series->contests[first]);
        while (end < study->sizes.count && text_equals(winner_name(&series->contests[end]), name))
            end++;
        fputs(operation_name(series->operation), stream);
        if (series->venue != study->venues.items[0])
            fprintf(stream, " ranks>=%d", series_first_ranks(study, series));
        if (series->venue != vector_last(&study->venues))
            fprintf(stream, " ranks<%d", series_first_ranks(study, series + 1));
        if (first > 0)
            fprintf(stream, " bytes>=%ld", study_first_size(study, first));
        if (end < study->sizes.count)
            fprintf(stream, " bytes<%ld", study_first_size(study, end));
        fprintf(stream, ": %s\n", name);
    }
}

void write_rules(FILE *stream, const struct study *study)
{
    fprintf(stream,
            "# The fastest algorithms, as smpicoll found them. Use with "
            "--cfg=smpi/coll-selector:FILE\nformat %d\n",
            RULES_FORMAT);
    vector_each (series, &study->series) {
        char *title = series_title(series);
        fprintf(stream, "\n# %s\n", title);
        memory_free(title);
        write_series(stream, study, series);
    }
}
