/* What all the unit tests share. */
#pragma once

#include "base/util.h"

#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Each file ends with one. CTest runs it as "unit-tests <name>". */
#define TEST_GROUP(name, ...)                                                                      \
    static int run_group(void)                                                                     \
    {                                                                                              \
        const struct CMUnitTest tests[] = {__VA_ARGS__};                                           \
        return cmocka_run_group_tests_name(name, tests, NULL, NULL);                               \
    }                                                                                              \
    __attribute__((constructor)) static void register_group(void)                                  \
    {                                                                                              \
        unit_register(name, run_group);                                                            \
    }

#define TEST(name) static void name(void **state __attribute__((unused)))
#define CASE(name) cmocka_unit_test(name)

void unit_register(const char *name, int (*run)(void));

#define assert_near(got, wanted, relative)                                                         \
    do {                                                                                           \
        double got_ = (got);                                                                       \
        double wanted_ = (wanted);                                                                 \
        if (!(fabs(got_ - wanted_) <= (relative)*fabs(wanted_)))                                   \
            fail_msg("%s is %.12g, not %.12g", #got, got_, wanted_);                               \
    } while (0)

#define assert_close(got, wanted) assert_near(got, wanted, 1e-9)

#define assert_contains(text, part)                                                                \
    do {                                                                                           \
        const char *text_ = (text);                                                                \
        if (!text_ || !strstr(text_, part))                                                        \
            fail_msg("\"%s\" is not in \"%s\"", part, text_ ? text_ : "");                         \
    } while (0)

/* A seeded generator: a number from 0 to bound - 1. */
static inline int draw(uint64_t *seed, int bound)
{
    *seed = *seed * 6364136223846793005U + 1442695040888963407U;
    return (int)((*seed >> 33) % (uint64_t)bound);
}

static inline FILE *file_of(const char *text)
{
    return fmemopen((void *)text, strlen(text), "r");
}
