#include "report/axis.h"

#include <math.h>

/* Bit by bit, which is enough to draw with: programs must not find libm loaded for our sake. */
static double binary_log(double value)
{
    enum { BITS = 24 };
    int exponent = 0;
    double mantissa = 2 * frexp(value, &exponent);
    double result = exponent - 1;
    for (int bit = 1; bit <= BITS; bit++) {
        mantissa *= mantissa;
        if (mantissa >= 2) {
            mantissa /= 2;
            result += ldexp(1, -bit);
        }
    }
    return result;
}

static double power_not_above(double value, double base)
{
    double power = 1;
    while (power > value * (1 + 1e-9))
        power /= base;
    while (power * base <= value * (1 + 1e-9))
        power *= base;
    return power;
}

static void add_tick(struct axis *axis, double value)
{
    double position = axis_position(axis, value);
    if (position >= -1e-6 && position <= 1 + 1e-6 && axis->tick_count < AXIS_MAX_TICKS)
        axis->ticks[axis->tick_count++] = value;
}

static void mark_linear(struct axis *axis, bool in_twos)
{
    enum { MOST_STEPS = 8 };
    double least = (axis->high - axis->low) / MOST_STEPS;
    double step = power_not_above(least, in_twos ? 2 : 10);
    for (int i = 0; step < least; i++)
        step *= !in_twos && i == 1 ? 2.5 : 2;
    int64_t first = (int64_t)(axis->low / step) - 1;
    for (int64_t i = first; i <= first + MOST_STEPS + 2; i++)
        add_tick(axis, (double)i * step);
}

static void mark_log(struct axis *axis, bool in_twos)
{
    enum { MOST_STEPS = 11, MOST_DIVIDED_DECADES = 2 };
    double base = in_twos ? 2 : 10;
    double span = binary_log(axis->high) - binary_log(axis->low);
    double step = base;
    while (span > MOST_STEPS * binary_log(step))
        step *= base;
    bool is_divided = !in_twos && span < MOST_DIVIDED_DECADES * binary_log(base);
    double power = power_not_above(axis->low, step);
    for (int i = 0; i <= MOST_STEPS + 1; i++) {
        add_tick(axis, power);
        if (is_divided) {
            add_tick(axis, 2 * power);
            add_tick(axis, 5 * power);
        }
        power = min_double(power * step, 1e308);
    }
}

struct axis axis_covering(double low, double high, bool is_log, bool in_twos)
{
    if (is_log && high < 3 * low) { /* or there might be no tick */
        low /= 2;
        high *= 2;
    } else if (high - low <= 1e-9 * fabs(low)) {
        high = low + (low == 0 ? 1 : fabs(low));
    }
    struct axis axis = {low, high, is_log};
    (is_log ? mark_log : mark_linear)(&axis, in_twos);
    return axis;
}

double axis_position(const struct axis *axis, double value)
{
    if (!axis->is_log)
        return (value - axis->low) / (axis->high - axis->low);
    double low = binary_log(axis->low);
    return (binary_log(value) - low) / (binary_log(axis->high) - low);
}
