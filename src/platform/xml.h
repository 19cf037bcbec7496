/* Reads a platform in SimGrid's XML. No DTD or other external entity is ever fetched. */
#pragma once

#include "platform/platform.h"

/* Adds to an initialised platform. `name` is for messages, and must outlive the platform. */
bool platform_read_xml(struct platform *platform, FILE *file, const char *name, struct diag *diag);
