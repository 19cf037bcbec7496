#include "results.h"

#include "curves.h"
#include "page.h"
#include "report/quantity.h"
#include "shared/pool.h"
#include "shared/real_time.h"
#include "table.h"

bool results_write(struct results *results, struct diag *diag)
{
    results->done = 0;
    vector_each (point, &results->sweep->listed)
        results->done += (*point)->is_done;
    sweep_compare_ranks(results->sweep);
    return page_write(results->sweep, diag) && table_write(results->sweep, diag);
}

bool results_add(struct results *results, struct sweep_point *point, struct diag *diag)
{
    const struct sweep *sweep = results->sweep;
    point->is_done = results->is_page_stale = true;
    char *line = point_label(sweep, point, NULL);
    if (point_has_failed(point))
        text_append(&line, ": failed with status %d: %s", point->result.status,
                    point->result.error);
    else
        text_append(&line, ": %s",
                    quantity_text(point->result.simulated_time, QUANTITY_SECONDS).text);
    bool is_written = table_append(sweep, point, diag);
    fprintf(stderr, "[%zu/%zu] %s\n", ++results->done, sweep->listed.count, line);
    memory_free(line);
    return is_written;
}

void results_refresh(struct results *results)
{
    enum { REST_PER_WORK = 100 };
    double start = real_seconds();
    if (!results->is_page_stale || start < results->next_page)
        return;
    struct diag unshown = {0}; /* the last writing will tell */
    sweep_compare_ranks(results->sweep);
    page_write(results->sweep, &unshown);
    diag_clear(&unshown);
    results->is_page_stale = false;
    results->next_page = start + REST_PER_WORK * (real_seconds() - start);
}
