/* What the environment asks of OpenMP. */
#pragma once

#include "base/command_line.h"
#include "smpi/core/teams.h"

/* Notes the number of threads that the user asks for, and limits the real teams to one. */
void hybrid_prepare(struct teams *teams, const struct launch *launch, struct diag *diag);
