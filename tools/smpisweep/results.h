/* Keeps the table, the page and the user up to date as points end. */
#pragma once

#include "sweep.h"

struct results {
    struct sweep *sweep;
    size_t done; /* of the listed points */
    bool is_page_stale;
    double next_page; /* a date of real_seconds() */
};

/* Writes the table and the page as they stand. */
bool results_write(struct results *results, struct diag *diag);
/* For a listed point whose record is in place. */
bool results_add(struct results *results, struct sweep_point *point, struct diag *diag);
/* Writes the page if it is stale, and as often as that stays cheap. */
void results_refresh(struct results *results);
