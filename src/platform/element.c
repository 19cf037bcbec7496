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

bool words_include(const char *words, const char *word)
{
    size_t length = strlen(word);
    for (const char *at = words; length > 0 && (at = strstr(at, word)); at++)
        if ((at == words || at[-1] == ' ') && (!at[length] || at[length] == ' '))
            return !strchr(word, ' ');
    return false;
}

static bool refuse_attribute(const struct element *element, const char *attribute,
                             const char *required, const char *optional)
{
    char *all = text_trim(text_format("%s %s", required, optional));
    text_list known = text_split(all, " ");
    struct suggestion suggestion = {.word = attribute};
    vector_each (name, &known)
        suggestion_offer(&suggestion, *name);
    diag_error(element->diag, element->where, "<%s> has no attribute \"%.200s\"", element->name,
               attribute);
    diag_hint(element->diag, "the nearest is \"%s\"; it takes: %s", suggestion.nearest, all);
    text_list_free(&known);
    memory_free(all);
    return false;
}

bool element_expects(const struct element *element, const char *required, const char *optional)
{
    for (const char *const *pair = element->attributes; *pair; pair += 2)
        if (!words_include(required, pair[0]) && !words_include(optional, pair[0]))
            return refuse_attribute(element, pair[0], required, optional);
    for (const char *word = required; *word; word += *word == ' ') {
        char name[32] = "";
        size_t length = strcspn(word, " ");
        if (!element_text(element, memcpy(name, word, length), NULL))
            return diag_error(element->diag, element->where, "<%s> needs the attribute \"%s\"",
                              element->name, name);
        word += length;
    }
    return true;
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

bool element_quantity(const struct element *element, const char *attribute, enum unit_kind kind,
                      enum quantity_bound bound, double *value)
{
    const char *text = element_text(element, attribute, NULL);
    if (!text || (!*text && bound == ZERO_OR_MORE))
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
    if (*text && !text_to_integer(text, lowest, highest, &number))
        return element_reject(element, attribute, "give a whole number from %d to %d", lowest,
                              highest);
    *value = (int)number;
    return true;
}

bool element_keyword(const struct element *element, const char *attribute, const char *words,
                     int *value)
{
    const char *word = element_text(element, attribute, "");
    if (*word)
        *value = value_find_word(words, word);
    return *value >= 0 || element_reject(element, attribute, "give one of %s", words);
}
