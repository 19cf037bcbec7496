/* What the generated entry points of every chapter use. */
#pragma once

#include "smpi/api/attributes.h"
#include "smpi/api/checks.h"
#include "smpi/api/errors.h"
#include "smpi/api/fortran/callbacks.h"
#include "smpi/api/infos.h"
#include "smpi/api/status.h"
#include "smpi/core/poll.h"

#include <stdlib.h>
