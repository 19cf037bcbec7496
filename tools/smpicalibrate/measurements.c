#include "measurements.h"

#include "base/lines.h"
#include "base/maths.h"
#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FORMAT_VERSION = 1, MOST_SAMPLES = 1000000 };
enum { NAME, BYTES, VALUE, FIELDS };
/* The rows that are no samples follow the experiments. */
enum { NODES = EXPERIMENTS, CORES, SPEED, RENDEZVOUS, VERSION, ROW_KINDS };

static const char file_kind[] = "file of measurements";

static const struct row_kind {
    const char *name;
    double lowest, highest;
} row_kinds[ROW_KINDS] = {
    {"pingpong", 1e-15, 1e6}, {"send", 0, 1e6},        {"isend", 0, 1e6},
    {"recv", 0, 1e6},         {"nodes", 1, 2},         {"cores", 1, 1e6},
    {"speed", 1, 1e30},       {"rendezvous", 0, 1e15}, {"version", 1, 1e9},
};

struct sample {
    int64_t bytes;
    int experiment;
    double seconds;
};

struct reader {
    struct place place;
    struct diag *diag;
    size_t columns[FIELDS], width; /* as the heading has them */
    VECTOR(struct sample) samples;
    double facts[ROW_KINDS];
    bool has[ROW_KINDS];
};

static int by_value(const void *left, const void *right)
{
    double a = *(const double *)left;
    double b = *(const double *)right;
    return compare_double(a, b);
}

double median_of(double *values, size_t count)
{
    qsort(values, count, sizeof *values, by_value);
    return (values[(count - 1) / 2] + values[count / 2]) / 2;
}

static void unquote(char *field)
{
    size_t length = strlen(field);
    if (length < 2 || field[0] != '"' || field[length - 1] != '"')
        return;
    memmove(field, field + 1, length - 2);
    field[length - 2] = '\0';
}

/* Data frames save 1024 as 1024.0. In 1.000, the point may well part the thousands. */
static bool read_bytes(const char *text, int64_t *bytes)
{
    const char *point = strchr(text, '.');
    double value = 0;
    if ((point && !text_equals(point, ".0") && !strpbrk(point, "eE")) ||
        !text_to_double(text, &value) || value < 0 || value > INT32_MAX)
        return false;
    *bytes = (int64_t)value;
    return (double)*bytes == value;
}

static bool read_row(struct reader *reader, const char *name, const char *size, const char *text)
{
    int kind = 0;
    while (kind < ROW_KINDS && strcasecmp(row_kinds[kind].name, name) != 0)
        kind++;
    if (kind == ROW_KINDS)
        return diag_error(reader->diag, reader->place, "\"%.40s\" is nothing that is measured",
                          name);
    double value = 0;
    if (!text_to_double(text, &value) || value < row_kinds[kind].lowest ||
        value > row_kinds[kind].highest)
        return diag_error(reader->diag, reader->place,
                          "%s is \"%.40s\", not a number from %g to %g", name, text,
                          row_kinds[kind].lowest, row_kinds[kind].highest);
    if (kind >= EXPERIMENTS && reader->has[kind] && reader->facts[kind] != value)
        return diag_error(reader->diag, reader->place, "%s is given again, with another value",
                          name);
    reader->has[kind] = true;
    reader->facts[kind] = value;
    if (kind == VERSION && value > FORMAT_VERSION)
        return diag_error(reader->diag, reader->place, "format %g is that of a later Maquette",
                          value);
    int64_t bytes = 0;
    if (kind < EXPERIMENTS && !read_bytes(size, &bytes))
        return diag_error(reader->diag, reader->place, "\"%.40s\" is not a number of bytes", size);
    if (kind < EXPERIMENTS)
        vector_push(&reader->samples, (struct sample){bytes, kind, value});
    return true;
}

static bool read_heading(struct reader *reader, const text_list *fields)
{
    static const char *const names[FIELDS] = {"measure", "bytes", "value"};
    size_t columns[FIELDS] = {0};
    for (int field = 0; field < FIELDS; field++) {
        size_t *column = &columns[field];
        while (*column < fields->count && strcasecmp(fields->items[*column], names[field]) != 0)
            ++*column;
        if (*column == fields->count)
            return false;
    }
    memcpy(reader->columns, columns, sizeof columns);
    reader->width = fields->count;
    return true;
}

/* Skips empty rows. Empty fields may follow the last. */
static bool read_line(struct reader *reader, char *line)
{
    /* A spreadsheet that writes decimal commas puts something else between the fields. */
    bool has_commas_between = !strpbrk(line, ";\t");
    for (char *comma = line; !has_commas_between && (comma = strchr(comma, ','));)
        *comma = '.';
    text_list fields = text_split(line, ",;\t");
    vector_each (field, &fields)
        unquote(*field);
    size_t used = fields.count;
    while (used > 0 && !*fields.items[used - 1])
        used--;
    bool is_valid = used == 0 || read_heading(reader, &fields);
    const size_t *at = reader->columns;
    if (!is_valid && used <= reader->width && fields.count >= reader->width)
        is_valid = read_row(reader, fields.items[at[NAME]], fields.items[at[BYTES]],
                            fields.items[at[VALUE]]);
    else if (!is_valid)
        diag_error(reader->diag, reader->place,
                   "\"%.60s\" does not fit the columns measure, bytes and value", line);
    text_list_free(&fields);
    return is_valid;
}

static bool read_lines(struct reader *reader, FILE *file)
{
    struct line_reader lines = {file, file_kind, reader->diag, reader->place};
    for (char *line = NULL; (line = line_reader_next(&lines, "#"));) {
        reader->place = lines.where;
        if (reader->samples.count == MOST_SAMPLES)
            return diag_error(reader->diag, reader->place, "a file may have %d samples",
                              MOST_SAMPLES);
        if (!read_line(reader, line))
            return diag_hint(reader->diag, "give the file as the measuring program wrote it");
    }
    reader->place.line = 0;
    if (lines.has_failed)
        return false;
    for (int kind = ROW_KINDS - 1; kind >= EXPERIMENTS; kind--)
        if (!reader->has[kind])
            return diag_error(reader->diag, reader->place, "it has no row \"%s\"",
                              row_kinds[kind].name) ||
                   diag_hint(reader->diag,
                             "the measuring program may have been stopped before its end");
    return true;
}

static int by_size_then_experiment(const void *left, const void *right)
{
    const struct sample *a = left;
    const struct sample *b = right;
    return a->bytes != b->bytes ? compare_int64(a->bytes, b->bytes) : a->experiment - b->experiment;
}

/* The standard error of a median, from the median of the absolute deviations. */
static double uncertainty_of(double *values, size_t count, double median)
{
    for (size_t i = 0; i < count; i++)
        values[i] = fabs(values[i] - median);
    return 1.86 * median_of(values, count) / square_root((double)count) / median;
}

/* A size without a ping-pong, which sorts first, is left out. */
static void sum_up(struct measurements *measurements, struct sample *samples, size_t count)
{
    qsort(samples, count, sizeof *samples, by_size_then_experiment);
    double *values = memory_allocate(count * sizeof *values);
    for (size_t first = 0, end = 0; first < count; first = end) {
        const struct sample *sample = &samples[first];
        for (; end < count && by_size_then_experiment(sample, &samples[end]) == 0; end++)
            values[end - first] = samples[end].seconds;
        double median = median_of(values, end - first);
        if (sample->experiment == PING_PONG)
            vector_push(&measurements->sizes,
                        (struct measured_size){(double)sample->bytes,
                                               {median},
                                               uncertainty_of(values, end - first, median)});
        else if (measurements->sizes.count > 0 &&
                 vector_last(&measurements->sizes).bytes == (double)sample->bytes)
            vector_last(&measurements->sizes).seconds[sample->experiment] = median;
    }
    memory_free(values);
}

bool measurements_read(struct measurements *measurements, const char *path, struct diag *diag)
{
    struct reader reader = {{path}, diag, {NAME, BYTES, VALUE}, FIELDS};
    FILE *file = input_open(NULL, path, file_kind, diag);
    if (!file)
        return false;
    bool is_valid = read_lines(&reader, file);
    fclose(file);
    *measurements = (struct measurements){path, reader.facts[NODES], reader.facts[CORES],
                                          reader.facts[SPEED], reader.facts[RENDEZVOUS]};
    if (is_valid && reader.samples.count > 0)
        sum_up(measurements, reader.samples.items, reader.samples.count);
    vector_free(&reader.samples);
    size_t count = measurements->sizes.count;
    if (is_valid && (count < 2 || count > MOST_MEASURED_SIZES))
        return diag_error(diag, reader.place, "a fit needs ping-pongs of 2 to %d sizes, not %zu",
                          MOST_MEASURED_SIZES, count);
    return is_valid;
}

double measured_ping_pong(const struct measurements *measurements, double bytes)
{
    const struct measured_size *low =
        LAST_NOT_ABOVE(measurements->sizes.items, measurements->sizes.count, bytes, bytes);
    if (bytes <= low->bytes || low == &vector_last(&measurements->sizes))
        return low->seconds[PING_PONG];
    double part = (bytes - low->bytes) / (low[1].bytes - low->bytes);
    return (1 - part) * low->seconds[PING_PONG] + part * low[1].seconds[PING_PONG];
}
