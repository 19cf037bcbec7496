/* One element of a platform description, as a reader hands it to the builder: a name and textual
 * attributes. The accessors give each bad value its file, line and a way out. */
#pragma once

#include "base/diag.h"
#include "base/units.h"

struct element {
    const char *name;
    const char *const *attributes; /* name, value, name, value, ..., null */
    struct place where;
    struct diag *diag;
};

/* Whether a blank-separated list has the word. */
bool words_include(const char *words, const char *word);
/* Checks the attributes against such lists of names. */
bool element_expects(const struct element *element, const char *required, const char *optional);

/* `otherwise` if the attribute is absent. */
const char *element_text(const struct element *element, const char *attribute,
                         const char *otherwise);

enum quantity_bound { ZERO_OR_MORE, ABOVE_ZERO };

/* These leave *value alone if the attribute is absent or empty. */
bool element_quantity(const struct element *element, const char *attribute, enum unit_kind kind,
                      enum quantity_bound bound, double *value);
bool element_integer(const struct element *element, const char *attribute, int lowest, int highest,
                     int *value);
/* Gives the position of the value among "THESE|WORDS", ignoring case. */
bool element_keyword(const struct element *element, const char *attribute, const char *words,
                     int *value);

/* Reports the attribute's value as invalid, because of what the format says. Returns false. */
bool element_reject(const struct element *element, const char *attribute, const char *format, ...)
    PRINTF_LIKE(3);

/* The keywords of a link's sharing_policy. The last is an old name for the one before it. */
#define SHARING_POLICIES "SHARED|FATPIPE|SPLITDUPLEX|FULLDUPLEX"
enum sharing_policy { POLICY_SHARED, POLICY_FATPIPE, POLICY_SPLITDUPLEX };
