#include "base/factors.h"
#include "unit.h"

/* Tries all the products of three factors, in ascending order, and keeps the last of the best. */
static void plain_three_factors(int number, int best[3])
{
    int best_gap = number;
    for (int a = 1; a * a * a <= number; a++) {
        for (int b = a; a * b * b <= number; b++) {
            int c = number / (a * b);
            if (a * b * c == number && c - a <= best_gap) {
                best_gap = c - a;
                memcpy(best, (int[]){a, b, c}, 3 * sizeof *best);
            }
        }
    }
}

TEST(three_factors_are_those_of_a_full_search)
{
    for (int number = 1; number <= 12000; number++) {
        int expected[3];
        int found[3];
        plain_three_factors(number, expected);
        balanced_factors(number, 3, found);
        assert_memory_equal(found, expected, sizeof found);
    }
}

TEST(the_largest_numbers_are_factored)
{
    int found[MAX_BALANCED_FACTORS];
    balanced_factors(INT32_MAX, 2, found); /* a prime */
    assert_true(found[0] == 1 && found[1] == INT32_MAX);
    balanced_factors(1 << 30, MAX_BALANCED_FACTORS, found);
    assert_true(found[1] == 1 && found[2] == 2 && found[MAX_BALANCED_FACTORS - 1] == 2);
    balanced_factors(2095133040, 12, found); /* has the most divisors; its largest prime is 19 */
    assert_int_equal(found[11], 19);
}

TEST_GROUP("factors", CASE(three_factors_are_those_of_a_full_search),
           CASE(the_largest_numbers_are_factored))
