#include "report/report.h"

#include "report/html.h"
#include "report/json.h"

#include <string.h>

enum { FORMAT_VERSION = 1, MOST_ROWS_ON_A_PAGE = 200 };

static void put_member(FILE *stream, const char *key, const struct value *value)
{
    fprintf(stream, "\"%s\": ", key);
    if (!value->text) {
        json_put_number(stream, value->number);
        return;
    }
    char *quoted = json_string(value->text);
    fputs(quoted, stream);
    memory_free(quoted);
}

static void put_rows(FILE *stream, const struct table *table)
{
    fprintf(stream, "\"%s\": [", table->key);
    for (size_t row = 0; row < table_rows(table); row++) {
        fputs(row > 0 ? ",\n    {" : "\n    {", stream);
        for (size_t column = 0; column < table->width; column++) {
            fputs(column > 0 ? ", " : "", stream);
            put_member(stream, table->columns[column].key, &table_row(table, row)[column]);
        }
        fputc('}', stream);
    }
    fputs(table_rows(table) > 0 ? "\n  ]" : "]", stream);
}

static void write_json(FILE *stream, const struct findings *findings)
{
    fprintf(stream, "{\n  \"format_version\": %d", FORMAT_VERSION);
    vector_each (figure, &findings->figures) {
        fputs(",\n  ", stream);
        put_member(stream, figure->name.key, &figure->value);
    }
    vector_each (table, &findings->tables) {
        fputs(",\n  ", stream);
        put_rows(stream, *table);
    }
    fputs("\n}\n", stream);
}

static void put_cell(struct html_table *shown, const struct column *column,
                     const struct value *value)
{
    if (column->is_text)
        html_cell(shown, "%s", value->text);
    else if (column->unit == QUANTITY_SHARE)
        html_cell_share(shown, value->number);
    else
        html_cell_quantity(shown, value->number, column->unit);
}

static void put_table(FILE *page, const struct table *table)
{
    text_list headings = {0};
    for (const struct column *column = table->columns; column < table->columns + table->width;
         column++)
        if (column->heading)
            vector_push(&headings,
                        text_format("%s%s", column->is_text ? "" : ">", column->heading));
    struct html_table shown =
        html_table_begin(page, (const char *const *)headings.items, headings.count);
    for (size_t row = 0; row < table_rows(table) && row < MOST_ROWS_ON_A_PAGE; row++)
        for (size_t column = 0; column < table->width; column++)
            if (table->columns[column].heading)
                put_cell(&shown, &table->columns[column], &table_row(table, row)[column]);
    html_table_end(&shown);
    if (table_rows(table) > MOST_ROWS_ON_A_PAGE)
        html_element(page, "small", "These are the first %d of %zu; a JSON report has them all.",
                     MOST_ROWS_ON_A_PAGE, table_rows(table));
    text_list_free(&headings);
}

static void write_page(FILE *page, const struct findings *findings)
{
    html_begin(page, findings->title, NULL);
    vector_each (figure, &findings->figures)
        if (figure->name.heading && !figure->name.is_text)
            html_figure(page, figure->name.heading,
                        quantity_text(figure->value.number, figure->name.unit).text);
    vector_each (line, &findings->lines)
        html_element(page, "div", "%s", *line);
    vector_each (figure, &findings->figures) {
        if (figure->name.heading && figure->name.is_text) {
            html_element(page, "h3", "%s", figure->name.heading);
            html_element(page, "pre", "%s", figure->value.text);
        }
    }
    vector_each (table, &findings->tables) {
        if (!(*table)->title || table_rows(*table) == 0)
            continue;
        html_section(page, (*table)->title, (*table)->note);
        if ((*table)->draw)
            (*table)->draw(page, (*table)->subject);
        else
            put_table(page, *table);
    }
    html_end(page);
}

report_writer *report_writer_for(const char *path)
{
    const char *dot = strrchr(path, '.');
    if (dot && (strcasecmp(dot, ".html") == 0 || strcasecmp(dot, ".htm") == 0))
        return write_page;
    return dot && strcasecmp(dot, ".json") == 0 ? write_json : NULL;
}
