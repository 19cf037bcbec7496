/* The kinds of value that an option can take, and how each is read. */
#pragma once

#include "base/util.h"

struct value_kind {
    /* Stores into a field of the type that config.h pairs with the kind. It may keep `text`. */
    bool (*parse)(const struct value_kind *kind, const char *text, void *field);
    void (*release)(void *field); /* may be null */
    const char *wanted;           /* for messages; of a choice, its words between bars */
    const char *unset_word;       /* such as "none" or "auto", where a number may be left out */
    double lowest, highest;
    int units; /* an enum unit_kind, or NO_UNITS */
};

enum { NO_UNITS = -1 };

bool value_parse_name(const struct value_kind *kind, const char *text, void *field);
bool value_parse_flag(const struct value_kind *kind, const char *text, void *field);
bool value_parse_choice(const struct value_kind *kind, const char *text, void *field);
bool value_parse_count(const struct value_kind *kind, const char *text, void *field);
bool value_parse_number(const struct value_kind *kind, const char *text, void *field);
bool value_parse_factors(const struct value_kind *kind, const char *text, void *field);
bool value_parse_costs(const struct value_kind *kind, const char *text, void *field);
bool value_parse_ib_factors(const struct value_kind *kind, const char *text, void *field);
void value_release_table(void *field);

/* The position of a word among "these|words", ignoring case, or -1. */
int value_find_word(const char *words, const char *word);

#define VALUE_NUMBER(text, unit_kind, low, high, word)                                             \
    {                                                                                              \
        value_parse_number, .wanted = (text), .unset_word = (word), .lowest = (low),               \
                            .highest = (high), .units = (unit_kind)                                \
    }

// clang-format off
#define KIND_NAME {value_parse_name, .wanted = "a name"}
#define KIND_FLAG {value_parse_flag, .wanted = "yes or no"}
#define KIND_CHOICE(words) {value_parse_choice, .wanted = (words)}
#define KIND_COUNT(low, high) {value_parse_count, .lowest = (low), .highest = (high)}
#define KIND_COUNT_OR_AUTO(low, high) {value_parse_count, .unset_word = "auto", .lowest = (low), .highest = (high)}
#define KIND_FACTORS {value_parse_factors, value_release_table, \
    .wanted = "a positive number, or a table such as 0:1.5;65536:2"}
#define KIND_FACTORS_OR_SAME {value_parse_factors, value_release_table, .unset_word = "same", \
    .wanted = "a positive number, a table such as 0:1.5;65536:2, or same"}
#define KIND_COSTS {value_parse_costs, value_release_table, \
    .wanted = "a table such as 0:1e-6:2e-10;65536:4e-6:0"}
#define KIND_IB_FACTORS {value_parse_ib_factors, .wanted = "three numbers from 0.001 to 1000, such as 0.965;0.925;1.35"}
#define KIND_BYTES VALUE_NUMBER("a size such as 65536 or 64KiB", UNITS_SIZE, 0, 1e300, NULL)
#define KIND_BYTES_OR_AUTO VALUE_NUMBER("a size such as 4096, or auto", UNITS_SIZE, 0, 1e300, "auto")
#define KIND_SECONDS VALUE_NUMBER("a time such as 1e-6 or 50ns", UNITS_TIME, 0, 1e12, NULL)
#define KIND_PRECISION VALUE_NUMBER("a number from 1e-15 to 0.1", NO_UNITS, 1e-15, 0.1, NULL)
#define KIND_FRACTION VALUE_NUMBER("a number from 0 to 1", NO_UNITS, 0, 1, NULL)
#define KIND_BANDWIDTH VALUE_NUMBER("a rate such as 10GBps", UNITS_BANDWIDTH, 1e-9, 1e30, NULL)
#define KIND_SPEED_OR_AUTO VALUE_NUMBER("a speed such as 20Gf, or auto", UNITS_SPEED, 1e-9, 1e30, "auto")
#define KIND_NUMBER_OR_NONE VALUE_NUMBER("a number from 0 up, or none", NO_UNITS, 0, 1e30, "none")
// clang-format on
