/* Quantities as SimGrid's files write them: a number, then a unit such as "us" or "GBps". */
#pragma once

#include <stdbool.h>

enum unit_kind { UNITS_TIME, UNITS_BANDWIDTH, UNITS_SIZE, UNITS_SPEED };

/* Gives seconds, bytes per second, bytes or flop/s, which is also what a bare number means.
 * Fails on an unknown unit, and on a value that is negative or not finite. */
bool units_parse(const char *text, enum unit_kind kind, double *value);

/* For messages: "bandwidth", and "10Gbps or 1.25GBps". */
const char *units_name(enum unit_kind kind);
const char *units_examples(enum unit_kind kind);
