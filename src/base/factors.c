#include "base/factors.h"

#include "base/util.h"

#include <string.h>

struct search {
    int count;
    int trial[MAX_BALANCED_FACTORS];
    int *best;
    int best_gap;
};

static bool power_exceeds(int64_t base, int exponent, int64_t limit)
{
    int64_t power = 1;
    for (; exponent > 0 && power <= limit; exponent--)
        power *= base;
    return power > limit;
}

int floor_root(int number, int exponent)
{
    int root = 0;
    for (int bit = 1 << (30 / exponent); bit > 0; bit >>= 1)
        if (!power_exceeds(root | bit, exponent, number))
            root |= bit;
    return root;
}

/* Tries the larger factors first, so the first product found with some gap is the one to keep. */
// NOLINTNEXTLINE(misc-no-recursion): at most MAX_BALANCED_FACTORS deep
static void extend(struct search *search, int chosen, int rest)
{
    int *trial = search->trial;
    int to_follow = search->count - chosen - 1;
    if (to_follow == 0) {
        trial[chosen] = rest;
        if (rest - trial[0] < search->best_gap) {
            search->best_gap = rest - trial[0];
            memcpy(search->best, trial, (size_t)search->count * sizeof *trial);
        }
        return;
    }
    int lowest = chosen > 0 ? trial[chosen - 1] : 1;
    for (int factor = floor_root(rest, to_follow + 1); factor >= lowest; factor--) {
        if (rest % factor != 0)
            continue;
        trial[chosen] = factor;
        int64_t highest_useful = (int64_t)trial[0] + search->best_gap - 1;
        if (!power_exceeds(highest_useful, to_follow, rest / factor - 1))
            break;
        extend(search, chosen + 1, rest / factor);
    }
}

void balanced_factors(int number, int count, int *factors)
{
    extend(&(struct search){count, .best = factors, .best_gap = number}, 0, number);
}
