#include "record.h"

#include "command.h"
#include "report/csv.h"
#include "report/output_file.h"
#include "rows.h"

#include <errno.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

enum { FORMAT_VERSION = 1 };
enum record_column {
    VERSION,
    COMMAND,
    FILES,
    SIMULATED_TIME,
    STATUS,
    REAL_SECONDS,
    ERROR,
    FIRST_VALUE
};

static const char *const headings[FIRST_VALUE] = {
    "format_version", "command_digest", "files_digest", "simulated_time",
    "exit_status",    "real_seconds",   "error"};

bool record_write(const struct sweep *sweep, const struct sweep_point *point, const char *name,
                  struct diag *diag)
{
    struct output_file file;
    char *path = point_file(point, name);
    bool is_open = output_open(&file, path, diag);
    memory_free(path);
    if (!is_open)
        return false;
    struct csv csv = {file.stream};
    for (size_t i = 0; i < LENGTH(headings); i++)
        csv_text(&csv, headings[i]);
    vector_each (variable, &sweep->variables)
        csv_text(&csv, variable->name);
    csv_end_row(&csv);

    struct inputs inputs = command_inputs(sweep, point);
    csv_number(&csv, FORMAT_VERSION);
    csv_text(&csv, inputs.command);
    csv_text(&csv, inputs.files);
    csv_number(&csv, point->result.simulated_time);
    csv_number(&csv, point->result.status);
    csv_number(&csv, point->result.real_seconds);
    csv_text(&csv, point->result.error);
    for (size_t i = 0; i < sweep->variables.count; i++)
        csv_text(&csv, point->values[i]->text);
    csv_end_row(&csv);
    return output_commit(&file, diag);
}

static bool read_result(const struct row *row, struct result *result)
{
    int64_t status = 0;
    bool valid = text_to_integer(row_cell(row, STATUS), 0, UINT8_MAX, &status);
    *result = (struct result){(int)status, NAN, .error = text_copy(row_cell(row, ERROR))};
    return valid && text_to_double(row_cell(row, REAL_SECONDS), &result->real_seconds) &&
           (*result->error ||
            text_to_double(row_cell(row, SIMULATED_TIME), &result->simulated_time));
}

static struct sweep_point *point_of(struct sweep *sweep, const struct row *row, struct place where,
                                    struct diag *diag)
{
    const struct variable_value *values[MAX_VARIABLES];
    for (size_t i = 0; i < sweep->variables.count; i++)
        values[i] = variable_value(&sweep->variables.items[i], row_cell(row, FIRST_VALUE + i));
    struct sweep_point *point = sweep_point(sweep, values, &sweep->earlier);
    struct inputs inputs = command_inputs(sweep, point);
    if (!text_equals(inputs.command, row_cell(row, COMMAND)))
        diag_error(diag, where, "this result comes from another command");
    else if (!text_equals(inputs.files, row_cell(row, FILES)))
        diag_error(diag, where,
                   "the program, the platform or another input has changed since this result");
    else if (!read_result(row, &point->result))
        diag_error(diag, where, "this result is damaged");
    else
        return point;
    return NULL;
}

struct sweep_point *record_read(struct sweep *sweep, const char *path, struct diag *diag)
{
    struct place where = {path};
    struct rows rows = {0};
    struct sweep_point *point = NULL;
    int64_t version = 0;
    if (!rows_read(&rows, path, ','))
        diag_error(diag, where, "cannot read this result: %s", strerror(errno));
    else if (rows.list.count != 2 ||
             !text_to_integer(row_cell(&rows.list.items[1], VERSION), 1, INT32_MAX, &version))
        diag_error(diag, where, "this result is damaged");
    else if (version > FORMAT_VERSION)
        diag_error(diag, where, "this result needs a later version of Maquette");
    else
        point = point_of(sweep, &rows.list.items[1], where, diag);
    rows_destroy(&rows);
    return point;
}

bool record_exists(const struct sweep_point *point, const char *name)
{
    char *path = point_file(point, name);
    bool exists = access(path, F_OK) == 0;
    memory_free(path);
    return exists;
}

void records_remove(const struct sweep_point *point)
{
    static const char *const names[] = {RECORD, UNCOLLECTED_RECORD};
    for (size_t i = 0; i < LENGTH(names); i++) {
        char *path = point_file(point, names[i]);
        unlink(path);
        memory_free(path);
    }
}
