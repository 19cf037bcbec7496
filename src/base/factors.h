/* Writes a number as a product of factors that are as alike as they can be. */
#pragma once

/* The greatest whole number whose power is not above a positive `number`. */
int floor_root(int number, int exponent);

/* More factors than this can only add ones. */
enum { MAX_BALANCED_FACTORS = 32 };

/* Gives `count` factors of a positive number, ascending, with the least gap between the first and
 * the last. Among equals, the first is as large as it can be, then the second, and so on. */
void balanced_factors(int number, int count, int *factors);
