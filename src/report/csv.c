#include "report/csv.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

static void begin_field(struct csv *csv)
{
    if (csv->is_in_row)
        fputc(',', csv->stream);
    csv->is_in_row = true;
}

static bool needs_apostrophe(const char *text)
{
    double number = 0;
    char first = text[strspn(text, " ")];
    return first && strchr("=+-@\t\r\n'", first) && !text_to_double(text, &number);
}

void csv_text(struct csv *csv, const char *text)
{
    begin_field(csv);
    if (!text)
        return;
    /* Some spreadsheets split at semicolons and tabs too. */
    const char *quote = strpbrk(text, ",;\t\"\r\n") ? "\"" : "";
    fprintf(csv->stream, "%s%s", quote, needs_apostrophe(text) ? "'" : "");
    for (; *text; text++) {
        if (*text == '"')
            fputc('"', csv->stream);
        fputc(*text, csv->stream);
    }
    fputs(quote, csv->stream);
}

void csv_number(struct csv *csv, double value)
{
    begin_field(csv);
    bool is_whole = fabs(value) < 0x1p53 && value == (double)(int64_t)value;
    if (!isnan(value))
        fprintf(csv->stream, is_whole ? "%.0f" : "%.9g", value);
}

void csv_end_row(struct csv *csv)
{
    fputc('\n', csv->stream);
    csv->is_in_row = false;
}
