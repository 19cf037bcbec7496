#pragma once

/* A folder of the tree in which the running command lies, such as "lib". The tree may have been
 * moved, and the command reached through a link. The caller frees the path. */
char *install_path(const char *folder);
