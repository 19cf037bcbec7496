#include "base/option_value.h"

#include "base/config.h"
#include "base/text.h"
#include "base/units.h"

#include <string.h>

int value_find_word(const char *words, const char *word)
{
    for (int position = 0; *words; position++) {
        size_t length = strcspn(words, "|");
        if (strlen(word) == length && strncasecmp(words, word, length) == 0)
            return position;
        words += length + (words[length] == '|');
    }
    return -1;
}

bool value_parse_name(const struct value_kind *kind, const char *text, void *field)
{
    (void)kind;
    *(const char **)field = text;
    return true;
}

bool value_parse_flag(const struct value_kind *kind, const char *text, void *field)
{
    (void)kind;
    *(bool *)field = value_find_word("yes|on|true|1", text) >= 0;
    return *(bool *)field || value_find_word("no|off|false|0", text) >= 0;
}

bool value_parse_choice(const struct value_kind *kind, const char *text, void *field)
{
    *(int *)field = value_find_word(kind->wanted, text);
    return *(int *)field >= 0;
}

static bool is_unset(const struct value_kind *kind, const char *text)
{
    return kind->unset_word && strcasecmp(text, kind->unset_word) == 0;
}

bool value_parse_count(const struct value_kind *kind, const char *text, void *field)
{
    int64_t count = 0;
    bool valid = is_unset(kind, text) ||
                 text_to_integer(text, (int64_t)kind->lowest, (int64_t)kind->highest, &count);
    *(int *)field = (int)count;
    return valid;
}

bool value_parse_number(const struct value_kind *kind, const char *text, void *field)
{
    double *number = field;
    if (is_unset(kind, text)) {
        *number = CONFIG_UNSET;
        return true;
    }
    bool valid = kind->units == NO_UNITS ? text_to_double(text, number)
                                         : units_parse(text, kind->units, number);
    return valid && *number >= kind->lowest && *number <= kind->highest;
}

bool value_parse_factors(const struct value_kind *kind, const char *text, void *field)
{
    if (!kind->unset_word || value_find_word(kind->unset_word, text) != 0)
        return size_table_parse_factors(field, text);
    size_table_clear(field);
    return true;
}

bool value_parse_costs(const struct value_kind *kind, const char *text, void *field)
{
    (void)kind;
    return size_table_parse_costs(field, text);
}

bool value_parse_ib_factors(const struct value_kind *kind, const char *text, void *field)
{
    (void)kind;
    double factors[3] = {0};
    text_list words = text_split(text, ";");
    bool valid = words.count == LENGTH(factors);
    for (size_t i = 0; valid && i < words.count; i++)
        valid =
            text_to_double(words.items[i], &factors[i]) && factors[i] >= 1e-3 && factors[i] <= 1e3;
    text_list_free(&words);
    *(struct ib_factors *)field = (struct ib_factors){factors[0], factors[1], factors[2]};
    return valid;
}

void value_release_table(void *field)
{
    size_table_clear(field);
}
