/* Reads a platform in SimGrid's XML. No DTD or other external entity is ever fetched. */
#pragma once

#include "platform/builder.h"

/* Fills an initialised platform. */
bool platform_read_xml(struct platform *platform, FILE *file, struct source source,
                       struct diag *diag);
