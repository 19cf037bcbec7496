/* A file that the simulator keeps open for the program. All the ranks draw on the descriptors of
 * one real process, and a file for each would use them up. So these files hold at most half of
 * them: the one unused for longest gives up its descriptor, and is opened again when it is needed.
 *
 * All zeros is a closed file. An open one must stay in place. */
#pragma once

#include "base/list.h"

#include <sys/types.h>

struct kept_file {
    struct list_node node;
    char *path; /* null if it is closed */
    int fd;     /* or -1 */
    int flags;
    int close_error;
    bool can_reopen;
    dev_t device;
    ino_t inode;
};

/* `path` is absolute, and `flags` are those of open(). These return 0 or a value of errno. */
int kept_file_open(struct kept_file *file, const char *path, int flags);
int kept_file_close(struct kept_file *file);

/* Valid until another kept file is used. On failure, returns -1 and sets errno. */
int kept_file_descriptor(struct kept_file *file);
