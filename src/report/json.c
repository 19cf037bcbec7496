#include "report/json.h"

#include "base/memory.h"

#include <math.h>
#include <string.h>

/* Of the character at this place, by RFC 3629; 0 if there is none. */
static int utf8_length(const unsigned char *text)
{
    static const uint32_t lowest[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*text < 0x80)
        return 1;
    int length = __builtin_clz(~((uint32_t)*text << 24));
    if (length < 2 || length > 4)
        return 0;
    uint32_t code = *text & 0x7FU >> length;
    for (int i = 1; i < length; i++) {
        if (text[i] >> 6 != 2)
            return 0;
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
    return code >= lowest[length] && code <= 0x10FFFF && !is_surrogate ? length : 0;
}

char *json_string(const char *text)
{
    char *quoted = memory_allocate(strlen(text) * strlen("\\u0000") + sizeof "\"\"");
    char *end = stpcpy(quoted, "\"");
    for (const unsigned char *next = (const unsigned char *)text; *next;) {
        int length = utf8_length(next);
        if (*next == '"' || *next == '\\')
            *end++ = '\\';
        if (length == 0 || *next < ' ')
            end += sprintf(end, "\\u%04x", length ? *next : 0xFFFD);
        else
            end = mempcpy(end, next, (size_t)length);
        next += length ? length : 1;
    }
    stpcpy(end, "\"");
    return quoted;
}

void json_put_number(FILE *stream, double number)
{
    if (isfinite(number))
        fprintf(stream, "%.15g", number);
    else
        fputs("null", stream);
}
