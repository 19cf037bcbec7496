/* A page that is one file and needs no network. Every text given here is shown as it is: it is
 * escaped on the way out. Formats are printf()'s, and the whole result is escaped. */
#pragma once

#include "base/util.h"
#include "report/quantity.h"

#include <stdio.h>

/* Safe between tags, and inside a quoted attribute. */
void html_text(FILE *page, const char *text);
/* <tag>text</tag>, where `tag` is ours, such as "p" or "pre". */
void html_element(FILE *page, const char *tag, const char *format, ...) PRINTF_LIKE(3);

/* A page is a row of sections. `note`, a line under the title, may be null. */
void html_begin(FILE *page, const char *title, const char *note);
void html_section(FILE *page, const char *title, const char *note);
void html_end(FILE *page);

/* A figure in large type over its label. Those written one after the other stand side by side. */
void html_figure(FILE *page, const char *label, const char *value);

/* An item of a <ul class="legend">. */
void html_swatch(FILE *page, const char *colour, const char *label);

/* A table, which a click on a heading sorts. After its headings, give its cells row by row. */
struct html_table {
    FILE *page;
    size_t columns, cells;
};

/* A heading that starts with '>' stands over numbers, at the right; the mark is not shown. */
struct html_table html_table_begin(FILE *page, const char *const *headings, size_t columns);
#define HTML_TABLE(page, ...)                                                                      \
    html_table_begin(page, (const char *[]){__VA_ARGS__}, LENGTH(((const char *[]){__VA_ARGS__})))
void html_cell(struct html_table *table, const char *format, ...) PRINTF_LIKE(2);
void html_cell_quantity(struct html_table *table, double value, enum quantity unit);
/* A share from 0 to 1, with a bar. */
void html_cell_share(struct html_table *table, double share);
void html_table_end(struct html_table *table);
