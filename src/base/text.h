/* Strings. Those that are returned are the caller's, to be released with memory_free(). */
#pragma once

#include "base/vector.h"

#include <stdarg.h>

typedef VECTOR(char *) text_list;

char *text_copy(const char *text);
char *text_format(const char *format, ...) PRINTF_LIKE(1);
char *text_vformat(const char *format, va_list arguments);
/* Adds to *text, which may be null. */
void text_append(char **text, const char *format, ...) PRINTF_LIKE(2);

bool text_equals(const char *a, const char *b);
/* What follows the prefix, or null if the text does not start with it. */
const char *text_after(const char *text, const char *prefix);
/* The ending of an English noun of which there are so many. */
static inline const char *plural(int64_t count)
{
    return count == 1 ? "" : "s";
}

/* Cuts the white space off both ends, in place. */
char *text_trim(char *text);

/* A relative name starts from `directory`, unless that is null. */
char *text_path(const char *directory, const char *name);
/* A name in the folder that holds `path`. */
char *text_beside(const char *path, const char *name);
/* As one word of a POSIX shell, quoted only if it must be. */
char *text_for_shell(const char *word);
char *text_for_shell_all(const text_list *words);

/* The trimmed pieces between any of the separators, empty ones included. */
text_list text_split(const char *text, const char *separators);
void text_list_free(text_list *list);

/* The whole text, blanks aside, must be a finite number, or a whole one within the bounds. */
bool text_to_double(const char *text, double *value);
bool text_to_integer(const char *text, int64_t lowest, int64_t highest, int64_t *value);

/* Finds what a misspelt word was meant to be: set `word`, offer each candidate, read `nearest`. */
struct suggestion {
    const char *word;
    const char *nearest;
    int distance;
};

void suggestion_offer(struct suggestion *suggestion, const char *candidate);
