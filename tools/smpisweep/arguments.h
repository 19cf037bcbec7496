/* smpisweep's command line. */
#pragma once

#include "sweep.h"

/* Fills zeroed memory, but for the points. Answers -help and -version itself, and exits then. */
bool arguments_parse(struct sweep *sweep, char **words, struct diag *diag);
