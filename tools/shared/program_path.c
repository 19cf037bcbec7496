#include "program_path.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

bool is_regular_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

bool is_executable_file(const char *path)
{
    return is_regular_file(path) && access(path, X_OK) == 0;
}

char *locate_program(const char *name)
{
    if (strchr(name, '/') || is_executable_file(name))
        return text_format("%s%s", strchr(name, '/') ? "" : "./", name);
    text_list folders = text_split(getenv("PATH") ? getenv("PATH") : "", ":");
    char *path = NULL;
    for (size_t i = 0; i < folders.count && !path; i++) {
        path = text_format("%s/%s", folders.items[i], name);
        if (!is_executable_file(path)) {
            memory_free(path);
            path = NULL;
        }
    }
    text_list_free(&folders);
    return path;
}
