/* Small tools that every layer uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define LENGTH(array) (sizeof(array) / sizeof *(array))
#define CONTAINER_OF(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))
#define LIKELY(condition) __builtin_expect(!!(condition), 1)
#define UNLIKELY(condition) __builtin_expect(!!(condition), 0)
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define ALWAYS_INLINE inline __attribute__((always_inline))
/* Keeps a rare path, and its stack frame, out of its callers. */
#define RARELY_CALLED __attribute__((cold, noinline))

/* In a non-empty array that ascends by `field`: the last item whose field is not above `value`, or
 * else the first item. O(log count). */
#define LAST_NOT_ABOVE(array, count, field, value)                                                 \
    __extension__({                                                                                \
        __typeof__(*(array)) *found_ = (array);                                                    \
        for (size_t left_ = (count); left_ > 1; left_ -= left_ / 2)                                \
            found_ += found_[left_ / 2].field <= (value) ? left_ / 2 : 0;                          \
        found_;                                                                                    \
    })

static inline int64_t min_int64(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static inline int64_t max_int64(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

/* Unlike fmin() and fmax(), these are one instruction. No operand may be a NaN. */
static inline double min_double(double a, double b)
{
    return a < b ? a : b;
}

static inline double max_double(double a, double b)
{
    return a > b ? a : b;
}

/* -1, 0 or 1, as qsort() wants. */
static inline int compare_int64(int64_t a, int64_t b)
{
    return (a > b) - (a < b);
}

static inline int compare_double(double a, double b)
{
    return (a > b) - (a < b);
}

static inline size_t round_up(size_t value, size_t multiple)
{
    return (value + multiple - 1) / multiple * multiple;
}

static inline bool is_power_of_two(int value)
{
    return (value & (value - 1)) == 0;
}

/* The largest power of two that is not above a positive value. */
static inline int floor_power_of_two(int value)
{
    return 1 << (31 - __builtin_clz((unsigned)value));
}

/* Spreads a key over the high bits of the result. */
static inline uint64_t hash_word(uint64_t key)
{
    return (key ^ key >> 29) * 0x9E3779B97F4A7C15U;
}
