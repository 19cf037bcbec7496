#include "report/findings.h"

#include <stdlib.h>
#include <string.h>

void findings_line(struct findings *findings, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vector_push(&findings->lines, text_vformat(format, arguments));
    va_end(arguments);
}

void findings_number(struct findings *findings, const char *key, const char *label, double number,
                     enum quantity unit)
{
    vector_push(&findings->figures, (struct figure){{key, label, unit}, {.number = number}});
}

void findings_text(struct findings *findings, const char *key, const char *label, const char *text)
{
    vector_push(&findings->figures,
                (struct figure){{key, label, .is_text = true}, {text_copy(text)}});
}

struct table *findings_table(struct findings *findings, const char *key, const char *title,
                             const char *note, const struct column *columns, size_t width)
{
    struct table table = {key, title, note, columns, width};
    vector_push(&findings->tables, memory_duplicate(&table, sizeof table));
    return vector_last(&findings->tables);
}

void table_text(struct table *table, const char *text)
{
    vector_push(&table->cells, (struct value){text_copy(text)});
}

void table_number(struct table *table, double number)
{
    vector_push(&table->cells, (struct value){.number = number});
}

struct order {
    const struct table *table;
    const size_t *column; /* if null, by the texts alone */
};

static int compare_rows(const void *first, const void *second, void *how)
{
    const struct order *order = how;
    const struct value *a = first;
    const struct value *b = second;
    if (order->column && a[*order->column].number != b[*order->column].number)
        return a[*order->column].number > b[*order->column].number ? -1 : 1;
    int difference = 0;
    for (size_t i = 0; i < order->table->width && difference == 0; i++)
        if (a[i].text)
            difference = strverscmp(a[i].text, b[i].text);
    return difference;
}

static void sort_rows(struct table *table, struct order order)
{
    if (table->cells.count > 0)
        qsort_r(table->cells.items, table_rows(table), table->width * sizeof(struct value),
                compare_rows, &order);
}

void table_rank(struct table *table, size_t column, size_t most_rows)
{
    sort_rows(table, (struct order){table, &column});
    while (table->cells.count > 0 && (table->cells.count - 1) / table->width >= most_rows)
        memory_free(vector_pop(&table->cells).text);
}

static void merge_rows(struct table *table)
{
    struct order by_texts = {table};
    sort_rows(table, by_texts);
    size_t kept = 0;
    for (size_t i = 0, rows = table_rows(table); i < rows; i++) {
        struct value *row = table_row(table, i);
        if (kept == 0 || compare_rows(table_row(table, kept - 1), row, &by_texts) != 0) {
            memmove(table_row(table, kept++), row, table->width * sizeof *row);
            continue;
        }
        for (size_t column = 0; column < table->width; column++) {
            table_row(table, kept - 1)[column].number += row[column].number;
            memory_free(row[column].text);
        }
    }
    table->cells.count = kept * table->width;
}

void table_total(struct table *table, double seconds, double whole)
{
    table_number(table, seconds);
    table_number(table, whole > 0 ? seconds / whole : 0);
}

void table_rank_totals(struct table *table, size_t most_rows)
{
    merge_rows(table);
    table_rank(table, table->width - 2, most_rows);
}
