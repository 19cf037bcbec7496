#include "base/size_table.h"

#include "base/text.h"
#include "base/units.h"

#include <stdlib.h>

typedef bool row_reader(const text_list *fields, struct size_row *row);

static bool read_factor(const text_list *fields, struct size_row *row)
{
    return fields->count == 2 && text_to_double(fields->items[1], &row->constant) &&
           row->constant > 0;
}

static bool read_cost(const text_list *fields, struct size_row *row)
{
    /* SimGrid's own default, "0:0:0:0:0", has further fields that mean nothing. */
    for (size_t i = 3; i < fields->count; i++) {
        double surplus = 0;
        if (!text_to_double(fields->items[i], &surplus) || surplus != 0)
            return false;
    }
    return fields->count >= 2 && units_parse(fields->items[1], UNITS_TIME, &row->constant) &&
           (fields->count == 2 || units_parse(fields->items[2], UNITS_TIME, &row->per_byte));
}

static int by_threshold(const void *left, const void *right)
{
    double a = ((const struct size_row *)left)->threshold;
    double b = ((const struct size_row *)right)->threshold;
    return compare_double(a, b);
}

static bool parse(struct size_table *table, const char *text, row_reader *read_row)
{
    size_table_clear(table);
    text_list rows = text_split(text, ";");
    bool valid = true;
    vector_each (written, &rows) {
        if (!**written)
            continue;
        text_list fields = text_split(*written, ":");
        struct size_row row = {0};
        valid &=
            units_parse(fields.items[0], UNITS_SIZE, &row.threshold) && read_row(&fields, &row);
        vector_push(&table->rows, row);
        text_list_free(&fields);
    }
    text_list_free(&rows);
    vector_sort(&table->rows, by_threshold);
    return valid && table->rows.count > 0;
}

bool size_table_parse_factors(struct size_table *table, const char *text)
{
    double factor = 0;
    if (!text_to_double(text, &factor))
        return parse(table, text, read_factor);
    size_table_clear(table);
    vector_push(&table->rows, (struct size_row){.threshold = -1, .constant = factor});
    return factor > 0;
}

bool size_table_parse_costs(struct size_table *table, const char *text)
{
    if (!parse(table, text, read_cost))
        return false;
    vector_each (row, &table->rows)
        if (row->constant > 0 || row->per_byte > 0)
            return true;
    size_table_clear(table);
    return true;
}

void size_table_clear(struct size_table *table)
{
    vector_free(&table->rows);
    *table = (struct size_table){0};
}
