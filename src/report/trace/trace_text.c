#include "report/trace/trace_text.h"

#include <stdarg.h>

void trace_text_flush(struct trace_text *text)
{
    fwrite(text->buffer, 1, text->used, text->file.stream);
    fflush(text->file.stream);
    text->used = 0;
}

bool trace_text_commit(struct trace_text *text, struct diag *diag)
{
    trace_text_flush(text);
    return output_commit(&text->file, diag);
}

static void put_digits(struct trace_text *text, uint64_t number, int fewest)
{
    char digits[24];
    int count = 0;
    do
        digits[count++] = (char)('0' + number % 10);
    while ((number /= 10) > 0 || count < fewest);
    while (count > 0)
        put_character(text, digits[--count]);
}

static void put_integer(struct trace_text *text, int64_t number)
{
    if (number < 0)
        put_character(text, '-');
    put_digits(text, number < 0 ? -(uint64_t)number : (uint64_t)number, 1);
}

static void put_decimal(struct trace_text *text, int decimals, double number)
{
    uint64_t unit = 1;
    for (int i = 0; i < decimals; i++)
        unit *= 10;
    number = min_double(number, 0x1p63);
    uint64_t whole = (uint64_t)number;
    uint64_t part = (uint64_t)((number - (double)whole) * (double)unit + 0.5);
    put_digits(text, whole + (part == unit), 1);
    if (decimals > 0) {
        put_character(text, '.');
        put_digits(text, part == unit ? 0 : part, decimals);
    }
}

void put_text(struct trace_text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    for (; *format; format++) {
        if (*format != '%') {
            put_character(text, *format);
        } else if (*++format == 's') {
            for (const char *next = va_arg(arguments, const char *); *next; next++)
                put_character(text, *next);
        } else if (*format == 't') {
            int decimals = va_arg(arguments, int);
            put_decimal(text, decimals, va_arg(arguments, double));
        } else {
            put_integer(text, *format == 'd' ? va_arg(arguments, int) : va_arg(arguments, int64_t));
        }
    }
    va_end(arguments);
}

void put_comment(FILE *file, const char *comment)
{
    while (*comment) {
        size_t length = strcspn(comment, "\r\n");
        fprintf(file, "# %.*s\n", (int)length, comment);
        comment += length + strspn(comment + length, "\r\n");
    }
}
