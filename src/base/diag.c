#include "base/diag.h"

#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

static void add_place(struct diag *diag, struct place where)
{
    where = where.file ? where : diag->origin;
    text_append(&diag->text, "%s:", where.file ? where.file : "smpirun");
    if (where.line)
        text_append(&diag->text, "%ld:", where.line);
}

static void add_line(struct diag *diag, const char *label, const char *format, va_list arguments)
{
    char *line = text_vformat(format, arguments);
    text_append(&diag->text, " %s: %s\n", label, line);
    memory_free(line);
}

bool diag_error(struct diag *diag, struct place where, const char *format, ...)
{
    add_place(diag, where);
    va_list arguments;
    va_start(arguments, format);
    add_line(diag, "error", format, arguments);
    va_end(arguments);
    return false;
}

bool diag_hint(struct diag *diag, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_line(diag, " hint", format, arguments);
    va_end(arguments);
    return false;
}

void diag_notice(struct diag *diag, struct place where, const char *format, ...)
{
    add_place(diag, where);
    va_list arguments;
    va_start(arguments, format);
    add_line(diag, "notice", format, arguments);
    va_end(arguments);
}

void diag_print(struct diag *diag)
{
    if (diag->text)
        fputs(diag->text, stderr);
    diag_clear(diag);
}

void diag_clear(struct diag *diag)
{
    memory_free(diag->text);
    diag->text = NULL;
}

void panic(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("smpirun: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    abort();
}
