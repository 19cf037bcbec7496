#include "platform/change.h"

#include "base/text.h"
#include "platform/element.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

bool change_names(const struct change *change, const char *id)
{
    return change->pattern &&
           (text_equals(change->pattern, id) || fnmatch(change->pattern, id, 0) == 0);
}

static bool is_factor(const char *text, double *factor)
{
    char *end = NULL;
    *factor = strtod(text, &end);
    return end != text && (text_equals(end, "x") || text_equals(end, "X") || text_equals(end, "×"));
}

static const char *const base_units[] = {
    [UNITS_TIME] = "s", [UNITS_BANDWIDTH] = "Bps", [UNITS_SIZE] = "B", [UNITS_SPEED] = "f"};

static char *multiply_quantity(const char *text, double factor)
{
    double number = 0;
    if (text_to_double(text, &number))
        return text_format("%.17g", number * factor);
    for (size_t units = 0; units < LENGTH(base_units); units++)
        if (units_parse(text, (enum unit_kind)units, &number))
            return text_format("%.17g%s", number * factor, base_units[units]);
    return NULL;
}

/* Each entry of a list. Null if one of them is not a quantity. */
static char *multiply(const char *text, double factor)
{
    text_list entries = text_split(text, ",");
    char *result = NULL;
    vector_each (entry, &entries) {
        char *product = multiply_quantity(*entry, factor);
        if (!product) {
            memory_free(result);
            result = NULL;
            break;
        }
        text_append(&result, "%s%s", result ? "," : "", product);
        memory_free(product);
    }
    text_list_free(&entries);
    return result;
}

char *change_value(struct change *change, const char *id, const char *old)
{
    double factor = 0;
    char *value = text_trim(text_copy(change->value));
    if (is_factor(value, &factor) && !words_include("prefix suffix router_id", change->name)) {
        memory_free(value);
        value = old ? multiply(old, factor) : NULL;
    }
    if (!value && !change->obstacle)
        change->obstacle = text_format("\"%s\" has no number for %s that could be multiplied: give "
                                       "a value",
                                       id, change->name);
    change->is_used |= value != NULL;
    return value;
}

bool change_fits(struct change *change, const char *element, const char *id, const char *required,
                 const char *optional)
{
    if (words_include(required, change->name) || words_include(optional, change->name))
        return true;
    if (!change->obstacle)
        change->obstacle =
            text_format("the attributes of %s \"%s\" are: %s %s", element, id, required, optional);
    return false;
}
