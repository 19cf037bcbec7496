#include "resume.h"

#include "record.h"
#include "rows.h"
#include "table.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

struct layout {
    size_t width, output;
    VECTOR(size_t) notes;
};

static bool is_used(const struct rows *rows, size_t column)
{
    vector_each (row, &rows->list)
        if (*row_cell(row, column))
            return true;
    return false;
}

static bool is_varied(const struct sweep *sweep, const char *heading)
{
    vector_each (variable, &sweep->variables)
        if (strcasecmp(variable->name, heading) == 0)
            return true;
    return false;
}

static bool read_layout(struct sweep *sweep, const struct rows *rows, struct layout *layout,
                        struct diag *diag)
{
    const struct row *headings = rows->list.items;
    *layout = (struct layout){headings->cells.count, row_find(headings, OUTPUT_HEADING)};
    vector_each (variable, &sweep->variables)
        if (row_find(headings, variable->name) == layout->width)
            return diag_error(diag, (struct place){sweep->table_path, headings->number},
                              "this table has no column %s: it is that of another sweep",
                              variable->name);
    for (size_t column = 0; column < layout->width; column++) {
        const char *heading = row_cell(headings, column);
        bool is_ours = table_has_heading(heading) || is_varied(sweep, heading);
        if ((is_ours && row_find(headings, heading) == column) || !is_used(rows, column))
            continue;
        vector_push(&layout->notes, column);
        vector_push(&sweep->note_headings, text_copy(heading));
    }
    return true;
}

/* Null if there is none. The table may have been renamed, with its folder or without. */
static char *find_record(const struct sweep *sweep, const char *output, bool *is_elsewhere)
{
    int directory_length = (int)(basename(sweep->folder) - sweep->folder);
    char *paths[] = {text_format("%s/%s/" RECORD, sweep->folder, basename(output)),
                     text_format("%.*s%s/" RECORD, directory_length, sweep->folder, output)};
    *is_elsewhere = access(paths[0], F_OK) != 0;
    memory_free(paths[!*is_elsewhere]);
    if (*output && access(paths[*is_elsewhere], F_OK) == 0)
        return paths[*is_elsewhere];
    memory_free(paths[*is_elsewhere]);
    return NULL;
}

static bool read_row(struct sweep *sweep, const struct layout *layout, const struct row *row,
                     bool may_be_cut, struct diag *diag)
{
    struct place where = {sweep->table_path, row->number};
    for (size_t column = layout->width; column < row->cells.count; column++)
        if (*row_cell(row, column))
            return diag_error(diag, where, "the cell \"%s\" has no heading", row_cell(row, column));
    const char *output = row_cell(row, layout->output);
    bool is_elsewhere = false;
    char *path = find_record(sweep, output, &is_elsewhere);
    if (!path && *output)
        return may_be_cut || diag_error(diag, where, "this row's result is not in %s", output);
    if (!path)
        return may_be_cut ||
               diag_error(diag, where, "this row is no point: its \"" OUTPUT_HEADING "\" is empty");
    struct sweep_point *point = record_read(sweep, path, diag);
    memory_free(path);
    if (!point)
        return false;
    if (point->is_done)
        return may_be_cut || diag_error(diag, where, "%s has an earlier row too", output);
    point->is_done = true;
    point->kept_in = is_elsewhere ? text_copy(output) : NULL;
    vector_each (column, &layout->notes)
        vector_push(&point->notes, text_copy(row_cell(row, *column)));
    return true;
}

static bool read_table(struct sweep *sweep, struct rows *rows, struct diag *diag)
{
    for (const char *separator = ",;\t"; *separator; separator++) {
        rows_destroy(rows);
        if (!rows_read(rows, sweep->table_path, *separator))
            return errno == ENOENT || diag_error(diag, (struct place){sweep->table_path},
                                                 "cannot read the table: %s", strerror(errno));
        if (rows->list.count == 0 ||
            row_find(rows->list.items, OUTPUT_HEADING) < rows->list.items->cells.count)
            return true;
    }
    diag_error(diag, (struct place){sweep->table_path},
               "the first row has no heading \"" OUTPUT_HEADING "\", as that of a sweep has");
    return diag_hint(diag, "keep the headings on top, and save the table as CSV in UTF-8");
}

bool resume_from_table(struct sweep *sweep, struct diag *diag)
{
    struct rows rows = {0};
    struct layout layout = {0};
    bool valid = read_table(sweep, &rows, diag) &&
                 (rows.list.count == 0 || read_layout(sweep, &rows, &layout, diag));
    for (size_t i = 1; valid && i < rows.list.count; i++) {
        /* A row that we could not finish is that of a listed point, which will run again. */
        const struct row *row = &rows.list.items[i];
        bool may_be_cut = rows.is_cut && i == rows.list.count - 1 &&
                          row->cells.count <= layout.output + 1 &&
                          name_table_find(&sweep->variables.items->by_text, row_cell(row, 0));
        valid = read_row(sweep, &layout, row, may_be_cut, diag);
    }
    vector_free(&layout.notes);
    rows_destroy(&rows);
    return valid || diag_hint(diag, "%s is untouched. Give another -o, or -restart to replace it",
                              sweep->table_path);
}
