#include "base/install_path.h"

#include "base/diag.h"
#include "base/text.h"

#include <libgen.h>
#include <stdlib.h>

char *install_path(const char *folder)
{
    char *command = realpath("/proc/self/exe", NULL);
    if (!command)
        panic("cannot tell where Maquette is installed: /proc is not mounted");
    char *path = text_format("%s/%s", dirname(dirname(command)), folder);
    free(command);
    return path;
}
