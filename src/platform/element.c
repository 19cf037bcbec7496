#include "platform/element.h"

#include "base/option_value.h"
#include "base/text.h"

#include <string.h>

const char *element_text(const struct element *element, const char *attribute,
                         const char *otherwise)
{
    for (const char *const *pair = element->attributes; *pair; pair += 2)
        if (text_equals(pair[0], attribute))
            return pair[1];
    return otherwise;
}

static bool is_known(const struct element *element, const char *attribute, const text_list *known)
{
    struct suggestion suggestion = {.word = attribute};
    vector_each (name, known)
        if (text_equals(*name, attribute))
            return true;
    vector_each (name, known)
        if (**name)
            suggestion_offer(&suggestion, *name);
    diag_error(element->diag, element->where, "<%s> has no attribute \"%s\"", element->name,
               attribute);
    return diag_hint(element->diag, "the nearest is \"%s\"", suggestion.nearest);
}

bool element_expects(const struct element *element, const char *required, const char *optional)
{
    char *all = text_format("%s %s", required, optional);
    text_list known = text_split(all, " ");
    text_list needed = text_split(required, " ");
    bool valid = true;
    for (const char *const *pair = element->attributes; valid && *pair; pair += 2)
        valid = is_known(element, pair[0], &known);
    vector_each (name, &needed)
        if (valid && **name && !element_text(element, *name, NULL))
            valid = diag_error(element->diag, element->where, "<%s> needs the attribute \"%s\"",
                               element->name, *name);
    text_list_free(&needed);
    text_list_free(&known);
    memory_free(all);
    return valid;
}

bool element_reject(const struct element *element, const char *attribute, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *reason = text_vformat(format, arguments);
    va_end(arguments);
    diag_error(element->diag, element->where, "%s=\"%.200s\" is not valid in <%s>", attribute,
               element_text(element, attribute, ""), element->name);
    diag_hint(element->diag, "%s", reason);
    memory_free(reason);
    return false;
}

static bool is_blank(const char *text)
{
    return !text[strspn(text, " ")];
}

bool element_quantity(const struct element *element, const char *attribute, enum unit_kind kind,
                      enum quantity_bound bound, double *value)
{
    const char *text = element_text(element, attribute, NULL);
    if (!text || (is_blank(text) && bound == ZERO_OR_MORE))
        return true;
    if (units_parse(text, kind, value) && (*value > 0 || bound == ZERO_OR_MORE))
        return true;
    return element_reject(element, attribute, "give a %s%s, such as %s",
                          bound == ABOVE_ZERO ? "positive " : "", units_name(kind),
                          units_examples(kind));
}

bool element_integer(const struct element *element, const char *attribute, int lowest, int highest,
                     int *value)
{
    const char *text = element_text(element, attribute, "");
    int64_t number = *value;
    if (!is_blank(text) && !text_to_integer(text, lowest, highest, &number))
        return element_reject(element, attribute, "give a whole number from %d to %d", lowest,
                              highest);
    *value = (int)number;
    return true;
}

bool element_keyword(const struct element *element, const char *attribute, const char *words,
                     int *value)
{
    char *word = text_trim(text_copy(element_text(element, attribute, "")));
    if (*word)
        *value = value_find_word(words, word);
    memory_free(word);
    return *value >= 0 || element_reject(element, attribute, "give one of %s", words);
}
