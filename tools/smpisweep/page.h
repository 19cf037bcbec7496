#pragma once

#include "sweep.h"

/* Replaces the page of curves in one step. */
bool page_write(const struct sweep *sweep, struct diag *diag);
