#include "platform/input.h"

#include "base/text.h"

#include <errno.h>
#include <string.h>

char *input_path(const char *directory, const char *name)
{
    return directory && *name != '/' ? text_format("%s/%s", directory, name) : text_copy(name);
}

FILE *input_open(const char *directory, const char *name, const char *what, struct diag *diag)
{
    char *path = input_path(directory, name);
    FILE *file = fopen(path, "re");
    if (!file)
        diag_error(diag, (struct place){name, 0}, "cannot open the %s: %s", what, strerror(errno));
    memory_free(path);
    return file;
}

/* Returns the length, which stops growing at MAX_LINE_BYTES, or -1 after the last line. */
static int read_line(FILE *file, char line[MAX_LINE_BYTES + 1])
{
    int length = 0;
    int byte = 0;
    while (length < MAX_LINE_BYTES && (byte = getc_unlocked(file)) != EOF && byte != '\n' &&
           byte != '\r')
        line[length++] = (char)byte;
    line[length] = '\0';
    if (byte == '\r' && (byte = getc_unlocked(file)) != '\n')
        ungetc(byte, file);
    return byte == EOF && length == 0 ? -1 : length;
}

char *line_reader_next(struct line_reader *reader, const char *comment_marks)
{
    for (int length = 0; (length = read_line(reader->file, reader->buffer)) >= 0;) {
        char *line = reader->buffer;
        reader->where.line++;
        if (length == MAX_LINE_BYTES || strlen(line) < (size_t)length) {
            diag_error(reader->diag, reader->where,
                       "this line holds a zero byte, or is over %d bytes long", MAX_LINE_BYTES - 1);
            diag_hint(reader->diag, "save the %s as UTF-8 text, with one entry per line",
                      reader->what);
            reader->has_failed = true;
            return NULL;
        }
        line += text_after(line, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
        line[strcspn(line, comment_marks)] = '\0';
        if (*text_trim(line))
            return line;
    }
    reader->has_failed = ferror(reader->file);
    if (reader->has_failed)
        diag_error(reader->diag, (struct place){reader->where.file, 0}, "cannot read the %s: %s",
                   reader->what, strerror(errno));
    return NULL;
}
