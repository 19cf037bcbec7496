/* What a run tells of the models that only some programs use. */
#pragma once

#include "report/findings.h"
#include "smpi/core/world.h"

void assumptions_describe(const struct world *world, struct findings *findings);
