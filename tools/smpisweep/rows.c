#include "rows.h"

#include <csv.h>
#include <errno.h>
#include <string.h>

struct reading {
    struct rows *rows;
    struct row row;
    bool has_text, follows_return;
};

static void end_cell(void *bytes, size_t count, void *context)
{
    struct reading *reading = context;
    char *cell = text_format("%.*s", (int)count, count ? (const char *)bytes : "");
    if (*cell == '\'')
        memmove(cell, cell + 1, strlen(cell));
    reading->has_text |= *cell != '\0';
    vector_push(&reading->row.cells, cell);
}

static void end_row(int ending, void *context)
{
    struct reading *reading = context;
    struct row *row = &reading->row;
    row->number += !(reading->follows_return && ending == '\n' && row->cells.count == 0);
    reading->follows_return = ending == '\r';
    reading->rows->is_cut = ending < 0 && reading->has_text;
    if (reading->has_text)
        vector_push(&reading->rows->list, *row);
    else
        text_list_free(&row->cells);
    row->cells = (text_list){0};
    reading->has_text = false;
}

static int is_blank(unsigned char byte)
{
    return byte == ' ';
}

bool rows_read(struct rows *rows, const char *path, char separator)
{
    static const char mark[] = {'\xEF', '\xBB', '\xBF'};
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    struct reading reading = {rows};
    struct csv_parser parser;
    csv_init(&parser, CSV_REPALL_NL);
    csv_set_delim(&parser, (unsigned char)separator);
    csv_set_space_func(&parser, is_blank);
    csv_set_realloc_func(&parser, memory_resize);
    csv_set_free_func(&parser, memory_free);
    char bytes[BUFSIZ];
    size_t count = fread(bytes, 1, sizeof mark, file);
    if (count < sizeof mark || memcmp(bytes, mark, sizeof mark) != 0)
        csv_parse(&parser, bytes, count, end_cell, end_row, &reading);
    while ((count = fread(bytes, 1, sizeof bytes, file)) > 0)
        csv_parse(&parser, bytes, count, end_cell, end_row, &reading);
    int error = ferror(file) ? errno : 0;
    csv_fini(&parser, end_cell, end_row, &reading);
    csv_free(&parser);
    fclose(file);
    errno = error;
    return error == 0;
}

void rows_destroy(struct rows *rows)
{
    vector_each (row, &rows->list)
        text_list_free(&row->cells);
    vector_free(&rows->list);
    *rows = (struct rows){0};
}

size_t row_find(const struct row *row, const char *text)
{
    size_t column = 0;
    while (column < row->cells.count && strcasecmp(row->cells.items[column], text) != 0)
        column++;
    return column;
}
