/* Applies -set to the hosts and links that have no element of their own, such as a cluster's. */
#pragma once

#include "platform/change.h"
#include "platform/platform.h"

bool change_members(struct change *change, struct platform *platform, struct diag *diag);
