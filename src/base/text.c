#include "base/text.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *text_copy(const char *text)
{
    return memory_duplicate(text, strlen(text) + 1);
}

char *text_vformat(const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    size_t bytes = (size_t)max_int64(vsnprintf(NULL, 0, format, again), 0) + 1;
    va_end(again);
    char *text = memory_zeroed(bytes, 1);
    vsnprintf(text, bytes, format, arguments);
    return text;
}

char *text_format(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = text_vformat(format, arguments);
    va_end(arguments);
    return text;
}

void text_append(char **text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *tail = text_vformat(format, arguments);
    va_end(arguments);
    size_t kept = *text ? strlen(*text) : 0;
    size_t added = strlen(tail) + 1;
    *text = memory_resize(*text, kept + added);
    memcpy(*text + kept, tail, added);
    memory_free(tail);
}

bool text_equals(const char *a, const char *b)
{
    return strcmp(a, b) == 0;
}

const char *text_after(const char *text, const char *prefix)
{
    size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}

char *text_trim(char *text)
{
    size_t start = 0;
    size_t end = strlen(text);
    while (end > 0 && isspace((unsigned char)text[end - 1]))
        end--;
    while (start < end && isspace((unsigned char)text[start]))
        start++;
    memmove(text, text + start, end - start);
    text[end - start] = '\0';
    return text;
}

char *text_path(const char *directory, const char *name)
{
    return directory && *name != '/' ? text_format("%s/%s", directory, name) : text_copy(name);
}

char *text_beside(const char *path, const char *name)
{
    return text_format("%.*s%s", (int)(basename(path) - path), path, name);
}

char *text_for_shell(const char *word)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,:/@%";
    if (*word && !word[strspn(word, plain)])
        return text_copy(word);
    char *quoted = memory_allocate(strlen(word) * strlen("'\\''") + sizeof "''");
    char *end = stpcpy(quoted, "'");
    for (; *word; word++)
        end = *word == '\'' ? stpcpy(end, "'\\''") : mempcpy(end, word, 1);
    stpcpy(end, "'");
    return quoted;
}

char *text_for_shell_all(const text_list *words)
{
    char *line = text_copy("");
    vector_each (word, words) {
        char *quoted = text_for_shell(*word);
        text_append(&line, "%s%s", *line ? " " : "", quoted);
        memory_free(quoted);
    }
    return line;
}

text_list text_split(const char *text, const char *separators)
{
    text_list pieces = {0};
    do {
        size_t length = strcspn(text, separators);
        char *piece = memory_duplicate(text, length + 1);
        piece[length] = '\0';
        vector_push(&pieces, text_trim(piece));
        text += length;
    } while (*text++);
    return pieces;
}

void text_list_free(text_list *list)
{
    vector_each (text, list)
        memory_free(*text);
    vector_free(list);
}

static bool ends_number(const char *text, const char *end)
{
    return end != text && !end[strspn(end, " \t\r\n")];
}

bool text_to_double(const char *text, double *value)
{
    char *end = NULL;
    *value = strtod(text, &end);
    return ends_number(text, end) && isfinite(*value);
}

bool text_to_integer(const char *text, int64_t lowest, int64_t highest, int64_t *value)
{
    char *end = NULL;
    errno = 0;
    *value = strtoll(text, &end, 10);
    return ends_number(text, end) && errno == 0 && *value >= lowest && *value <= highest;
}

/* Insertions, deletions and replacements, ignoring case and anything past a long word's start. */
static int edit_distance(const char *a, const char *b)
{
    enum { MAX_LENGTH = 64 };
    int row[MAX_LENGTH + 1];
    int a_length = (int)strnlen(a, MAX_LENGTH);
    int b_length = (int)strnlen(b, MAX_LENGTH);
    for (int j = 0; j <= MAX_LENGTH; j++)
        row[j] = j;
    for (int i = 1; i <= a_length; i++) {
        int diagonal = row[0]++;
        for (int j = 1; j <= b_length; j++) {
            bool differs = tolower((unsigned char)a[i - 1]) != tolower((unsigned char)b[j - 1]);
            int best = (int)min_int64(diagonal + differs, min_int64(row[j], row[j - 1]) + 1);
            diagonal = row[j];
            row[j] = best;
        }
    }
    return row[b_length];
}

void suggestion_offer(struct suggestion *suggestion, const char *candidate)
{
    int distance = 2 * edit_distance(suggestion->word, candidate);
    /* A part of a name, such as a key without its section, is nearly as good as one slip. */
    if (distance > 3 && strlen(suggestion->word) > 2 && strcasestr(candidate, suggestion->word))
        distance = 3;
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = candidate;
        suggestion->distance = distance;
    }
}
