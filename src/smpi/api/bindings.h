/* All that the generated entry points use. */
#pragma once

#include "base/version.h"
#include "smpi/api/collectives.h"
#include "smpi/api/communicators.h"
#include "smpi/api/completion.h"
#include "smpi/api/datatypes.h"
#include "smpi/api/environment.h"
#include "smpi/api/errors.h"
#include "smpi/api/groups.h"
#include "smpi/api/point_to_point.h"
#include "smpi/core/poll.h"

#include <stdlib.h>
