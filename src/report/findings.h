/* All that is told of a run, in no particular format: the summary shows the lines, and a report
 * shows everything. Keys, labels, titles and columns must last; other texts are copied. */
#pragma once

#include "base/text.h"
#include "report/quantity.h"

#include <stdio.h>

/* A number, unless it has a text. */
struct value {
    char *text;
    double number;
};

struct column {
    const char *key;     /* in JSON */
    const char *heading; /* on the page; null leaves it out there */
    enum quantity unit;
    bool is_text;
};

struct figure {
    struct column name;
    struct value value;
};

struct table {
    const char *key, *title, *note;
    const struct column *columns;
    size_t width;
    /* If set, the page shows this instead of the rows. */
    void (*draw)(FILE *page, const void *subject);
    const void *subject;
    VECTOR(struct value) cells; /* row after row */
};

/* All zeros is empty. */
struct findings {
    const char *title;
    text_list lines;
    char *explanation; /* lines for a terminal, of what tables also tell */
    VECTOR(struct figure) figures;
    VECTOR(struct table *) tables;
};

/* A sentence, for the summary and for the top of a report. */
void findings_line(struct findings *findings, const char *format, ...) PRINTF_LIKE(2);
/* A member of the JSON object. With a label, it also stands at the top of the page. */
void findings_number(struct findings *findings, const char *key, const char *label, double number,
                     enum quantity unit);
void findings_text(struct findings *findings, const char *key, const char *label, const char *text);

/* An array of objects in JSON. On the page it is a section, if it has rows and a title. */
struct table *findings_table(struct findings *findings, const char *key, const char *title,
                             const char *note, const struct column *columns, size_t width);
#define FINDINGS_TABLE(findings, key, title, note, columns)                                        \
    findings_table(findings, key, title, note, columns, LENGTH(columns))
/* Each adds the next cell. */
void table_text(struct table *table, const char *text);
void table_number(struct table *table, double number);
/* Orders the rows by a column of numbers, greatest first, and keeps at most so many. */
void table_rank(struct table *table, size_t column, size_t most_rows);

/* The last two columns of many tables: a time, and its share of a whole. */
#define TOTAL_COLUMNS                                                                              \
    {"seconds", "Time", QUANTITY_SECONDS},                                                         \
    {                                                                                              \
        "share", "Share", QUANTITY_SHARE                                                           \
    }
void table_total(struct table *table, double seconds, double whole);
/* Sums the numbers of the rows whose texts are all alike, then ranks them by that time. */
void table_rank_totals(struct table *table, size_t most_rows);

static inline size_t table_rows(const struct table *table)
{
    return table->cells.count / table->width;
}

static inline struct value *table_row(const struct table *table, size_t row)
{
    return &table->cells.items[row * table->width];
}
