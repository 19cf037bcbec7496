#include "table.h"

#include "report/csv.h"
#include "report/output_file.h"

#include <errno.h>
#include <math.h>
#include <string.h>

static const struct table_column {
    const char *heading;
    bool needs_ranks;
} columns[] = {{"simulated_time"}, {"exit_status"}, {"speed_up", true}, {"efficiency", true},
               {"real_seconds"},   {"error"},       {OUTPUT_HEADING}};

bool table_has_heading(const char *heading)
{
    for (size_t i = 0; i < LENGTH(columns); i++)
        if (strcasecmp(columns[i].heading, heading) == 0)
            return true;
    return false;
}

static void write_headings(struct csv *csv, const struct sweep *sweep)
{
    vector_each (variable, &sweep->variables)
        csv_text(csv, variable->name);
    for (size_t i = 0; i < LENGTH(columns); i++)
        if (sweep->ranks || !columns[i].needs_ranks)
            csv_text(csv, columns[i].heading);
    vector_each (heading, &sweep->note_headings)
        csv_text(csv, *heading);
    csv_end_row(csv);
}

static void write_row(struct csv *csv, const struct sweep *sweep, const struct sweep_point *point,
                      bool is_compared)
{
    for (size_t i = 0; i < sweep->variables.count; i++)
        csv_text(csv, point->values[i]->text);
    csv_number(csv, point->result.simulated_time);
    csv_number(csv, point->result.status);
    if (sweep->ranks) {
        csv_number(csv, is_compared ? point->speed_up : NAN);
        csv_number(csv, is_compared ? point->efficiency : NAN);
    }
    csv_number(csv, point->result.real_seconds);
    csv_text(csv, point->result.error);
    /* As seen from the table's own folder. */
    char *output = text_format("%s/%s", basename(sweep->folder), point->name);
    csv_text(csv, point->kept_in ? point->kept_in : output);
    memory_free(output);
    for (size_t i = 0; i < sweep->note_headings.count; i++)
        csv_text(csv, i < point->notes.count ? point->notes.items[i] : NULL);
    csv_end_row(csv);
}

bool table_write(const struct sweep *sweep, struct diag *diag)
{
    struct output_file file;
    if (!output_open(&file, sweep->table_path, diag))
        return false;
    struct csv csv = {file.stream};
    write_headings(&csv, sweep);
    point_list points = sweep_points(sweep, true);
    vector_each (point, &points)
        write_row(&csv, sweep, *point, true);
    vector_free(&points);
    return output_commit(&file, diag);
}

bool table_append(const struct sweep *sweep, const struct sweep_point *point, struct diag *diag)
{
    struct csv csv = {fopen(sweep->table_path, "ae")};
    if (csv.stream)
        write_row(&csv, sweep, point, false);
    return (csv.stream && fclose(csv.stream) == 0) ||
           diag_error(diag, COMMAND_LINE, "cannot write %s: %s", sweep->table_path,
                      strerror(errno));
}
