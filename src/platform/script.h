/* Reads a platform that is a Lua program. prelude.lua is what the program can call. It can reach no
 * file or process, and is stopped at a bound on its memory and processor time. */
#pragma once

#include "platform/builder.h"

/* Fills an initialised platform. Uses SIGVTALRM while it runs. */
bool platform_read_lua(struct platform *platform, FILE *file, struct source source,
                       double max_seconds, struct diag *diag);
