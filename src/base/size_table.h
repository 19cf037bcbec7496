/* A value that depends on a message's size, written "threshold:a[:b];..." and worth a + b * size.
 * The row that applies has the greatest threshold strictly below the size. */
#pragma once

#include "base/vector.h"

struct size_row {
    double threshold, constant, per_byte;
};

/* Rows ascend. All zeros is a table without rows. */
struct size_table {
    VECTOR(struct size_row) rows;
};

/* Factors have one positive value per row; a bare number is the factor of every size. */
bool size_table_parse_factors(struct size_table *table, const char *text);
/* Costs have a constant and an optional slope, neither negative. A table of zeros has no rows. */
bool size_table_parse_costs(struct size_table *table, const char *text);
void size_table_clear(struct size_table *table);

static inline double size_table_at(const struct size_table *table, double size, double otherwise)
{
    size_t below = 0;
    while (below < table->rows.count && table->rows.items[below].threshold < size)
        below++;
    if (below == 0)
        return otherwise;
    const struct size_row *row = &table->rows.items[below - 1];
    return row->constant + row->per_byte * size;
}
