#include "base/lines.h"

#include "base/text.h"

#include <errno.h>
#include <string.h>

#define UTF8_MARK "\xEF\xBB\xBF"

/* Reads up to a line's end of any system. Returns the length, which stops growing at
 * MAX_LINE_BYTES, or -1 after the last line. */
static int next_line(FILE *file, char line[MAX_LINE_BYTES + 1])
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

bool lines_read(FILE *file, const char *name, const char *what, line_reader *read, void *subject,
                struct diag *diag)
{
    char line[MAX_LINE_BYTES + 1];
    struct place where = {name, 0};
    for (int length = 0; (length = next_line(file, line)) >= 0;) {
        where.line++;
        if (length == MAX_LINE_BYTES || strlen(line) < (size_t)length) {
            diag_error(diag, where, "this line holds a zero byte, or is over %d bytes long",
                       MAX_LINE_BYTES - 1);
            return diag_hint(diag, "save the %s as UTF-8 text", what);
        }
        char *start = line + (text_after(line, UTF8_MARK) ? strlen(UTF8_MARK) : 0);
        start[strcspn(start, "#")] = '\0';
        if (*text_trim(start) && !read(subject, start, where, diag))
            return false;
    }
    return !ferror(file) || diag_error(diag, (struct place){name, 0}, "cannot read the %s: %s",
                                       what, strerror(errno));
}

FILE *open_input(const char *directory, const char *name, const char *what, struct diag *diag)
{
    char *path =
        directory && *name != '/' ? text_format("%s/%s", directory, name) : text_copy(name);
    FILE *file = fopen(path, "re");
    if (!file)
        diag_error(diag, (struct place){name, 0}, "cannot open the %s: %s", what, strerror(errno));
    memory_free(path);
    return file;
}
