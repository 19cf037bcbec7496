#include "report/quantity.h"

#include "base/util.h"

#include <math.h>
#include <stdio.h>

enum { MAX_SYMBOLS = 6 };

static const struct ladder {
    double first, step;
    const char *symbols[MAX_SYMBOLS + 1];
} ladders[] = {
    [QUANTITY_SECONDS] = {1e-9, 1000, {"ns", "µs", "ms", "s"}},
    [QUANTITY_BYTES] = {1, 1024, {"B", "KiB", "MiB", "GiB", "TiB", "PiB"}},
    [QUANTITY_BANDWIDTH] = {1, 1000, {"B/s", "kB/s", "MB/s", "GB/s", "TB/s", "PB/s"}},
    [QUANTITY_SHARE] = {0.01, 1, {"%"}},
    [QUANTITY_JOULES] = {1e-6, 1000, {"µJ", "mJ", "J", "kJ", "MJ", "GJ"}},
};

static int put_number(char *to, size_t room, double value)
{
    if (fabs(value) < 999.5 || fabs(value) >= 1e15)
        return snprintf(to, room, "%.3g", value);
    int64_t whole = (int64_t)(fabs(value) + 0.5);
    int64_t group = 1;
    while (whole / group >= 1000)
        group *= 1000;
    int length = snprintf(to, room, "%s%d", value < 0 ? "-" : "", (int)(whole / group));
    while ((group /= 1000) > 0)
        length +=
            snprintf(to + length, room - (size_t)length, ",%03d", (int)(whole / group % 1000));
    return length;
}

struct quantity_text quantity_text(double value, enum quantity unit)
{
    struct quantity_text result = {"–"};
    if (isnan(value))
        return result;
    const struct ladder *ladder = &ladders[unit];
    const char *const *symbol = ladder->symbols;
    if (*symbol)
        value /= ladder->first;
    for (; *symbol && symbol[1] && fabs(value) >= ladder->step - 0.5; symbol++)
        value /= ladder->step;
    bool is_small_share = unit == QUANTITY_SHARE && value != 0 && fabs(value) < 9.95;
    int length = is_small_share ? snprintf(result.text, sizeof result.text, "%.1f", value)
                                : put_number(result.text, sizeof result.text, value);
    if (*symbol && (value != 0 || unit == QUANTITY_SHARE))
        snprintf(result.text + length, sizeof result.text - (size_t)length, " %s", *symbol);
    return result;
}
