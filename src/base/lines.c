#include "base/lines.h"

#include "base/text.h"

#include <errno.h>
#include <string.h>

FILE *input_open(const char *directory, const char *name, const char *what, struct diag *diag)
{
    char *path = text_path(directory, name);
    FILE *file = fopen(path, "re");
    if (!file)
        diag_error(diag, (struct place){name, 0}, "cannot open the %s: %s", what, strerror(errno));
    memory_free(path);
    return file;
}

/* Returns the length, which stops growing at `most`, or -1 after the last line. */
static int read_line(FILE *file, char *line, int most)
{
    int length = 0;
    int byte = 0;
    while (length < most && (byte = getc_unlocked(file)) != EOF && byte != '\n' && byte != '\r')
        line[length++] = (char)byte;
    line[length] = '\0';
    if (byte == '\r' && (byte = getc_unlocked(file)) != '\n')
        ungetc(byte, file);
    return byte == EOF && length == 0 ? -1 : length;
}

char *line_reader_next(struct line_reader *reader, const char *comment_marks)
{
    char *buffer = reader->large_buffer ? reader->large_buffer : reader->buffer;
    int most = reader->large_buffer ? (int)reader->large_bytes - 1 : MAX_LINE_BYTES;
    for (int length = 0; (length = read_line(reader->file, buffer, most)) >= 0;) {
        char *line = buffer;
        reader->where.line++;
        if (length == most || strlen(line) < (size_t)length) {
            diag_error(reader->diag, reader->where,
                       "this line holds a zero byte, or is over %d bytes long", most - 1);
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
