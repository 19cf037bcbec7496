/* Reads back what report/csv.h writes, also after a spreadsheet has saved it. */
#pragma once

#include "base/diag.h"
#include "base/text.h"

struct row {
    text_list cells;
    long number; /* as a spreadsheet counts them */
};

/* Those that hold anything. All zeros is none. */
struct rows {
    VECTOR(struct row) list;
    bool is_cut; /* the last one has no end of line */
};

/* Fails, with errno, if the file cannot be read. */
bool rows_read(struct rows *rows, const char *path, char separator);
void rows_destroy(struct rows *rows);

/* Empty past the end of the row. */
static inline const char *row_cell(const struct row *row, size_t column)
{
    return column < row->cells.count ? row->cells.items[column] : "";
}

/* The first column that holds the text, in any case; the number of columns if there is none. */
size_t row_find(const struct row *row, const char *text);
