#include "base/units.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>

struct unit {
    const char *symbol;
    double factor;
};

static const struct unit no_prefixes[] = {{"", 1}, {0}};

static const struct unit prefixes[] = {
    {"", 1},        {"k", 1e3},      {"K", 1e3},      {"M", 1e6},
    {"G", 1e9},     {"T", 1e12},     {"P", 1e15},     {"E", 1e18},
    {"Z", 1e21},    {"Y", 1e24},     {"Ki", 0x1p10},  {"Mi", 0x1p20},
    {"Gi", 0x1p30}, {"Ti", 0x1p40},  {"Pi", 0x1p50},  {"Ei", 0x1p60},
    {"Zi", 0x1p70}, {"Yi", 0x1p80},  {"kilo", 1e3},   {"mega", 1e6},
    {"giga", 1e9},  {"tera", 1e12},  {"peta", 1e15},  {"exa", 1e18},
    {"zeta", 1e21}, {"zetta", 1e21}, {"yotta", 1e24}, {0}};

static const struct unit times[] = {
    {"s", 1},   {"ms", 1e-3},   {"us", 1e-6},   {"µs", 1e-6},   {"μs", 1e-6}, /* the micro sign, and
                                                                                 the Greek letter */
    {"sec", 1}, {"msec", 1e-3}, {"usec", 1e-6}, {"nsec", 1e-9}, {"ns", 1e-9}, {"ps", 1e-12},
    {"m", 60},  {"h", 3600},    {"d", 86400},   {"w", 604800},  {0}};
static const struct unit bandwidths[] = {{"Bps", 1},
                                         {"B/s", 1},
                                         {"bps", 0.125},
                                         {"b/s", 0.125},
                                         {"bit/s", 0.125},
                                         {"bits/s", 0.125},
                                         {"Byte/s", 1},
                                         {"Bytes/s", 1},
                                         {"byte/s", 1},
                                         {"bytes/s", 1},
                                         {0}};
static const struct unit sizes[] = {{"B", 1}, {"b", 0.125}, {0}};
static const struct unit speeds[] = {{"f", 1},     {"flops", 1},  {"flop/s", 1},
                                     {"F", 1},     {"Flops", 1},  {"Flop/s", 1},
                                     {"FLOPS", 1}, {"FLOP/s", 1}, {0}};

static const struct {
    const char *name, *examples;
    const struct unit *prefixes, *units;
} kinds[] = {
    [UNITS_TIME] = {"time", "50us or 1.5ms", no_prefixes, times},
    [UNITS_BANDWIDTH] = {"bandwidth", "10Gbps or 1.25GBps", prefixes, bandwidths},
    [UNITS_SIZE] = {"size", "65536 or 64KiB", prefixes, sizes},
    [UNITS_SPEED] = {"speed", "500Mf or 20Gf", prefixes, speeds},
};

/* 0 for an unknown symbol. */
static double factor_of(const char *symbol, enum unit_kind kind)
{
    if (!*symbol)
        return 1;
    for (const struct unit *prefix = kinds[kind].prefixes; prefix->symbol; prefix++) {
        const char *rest = text_after(symbol, prefix->symbol);
        for (const struct unit *unit = kinds[kind].units; rest && unit->symbol; unit++)
            if (text_equals(rest, unit->symbol))
                return prefix->factor * unit->factor;
    }
    return 0;
}

bool units_parse(const char *text, enum unit_kind kind, double *value)
{
    char *end = NULL;
    double number = strtod(text, &end);
    char *symbol = text_trim(text_copy(end));
    double factor = factor_of(symbol, kind);
    memory_free(symbol);
    *value = number * factor;
    return end != text && factor > 0 && isfinite(*value) && *value >= 0;
}

const char *units_name(enum unit_kind kind)
{
    return kinds[kind].name;
}

const char *units_examples(enum unit_kind kind)
{
    return kinds[kind].examples;
}
