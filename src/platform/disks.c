#include "platform/disks.h"

#include <string.h>

/* Each disk is three links. */
enum { READ_LINK, WRITE_LINK, COMMON_LINK, LINKS_OF_A_DISK };

/* The length of the mount, less a final slash, if the path lies under it. Otherwise -1. */
static int match_length(const char *mount, const char *path)
{
    size_t length = strlen(mount);
    length -= length > 0 && mount[length - 1] == '/';
    return strncmp(mount, path, length) == 0 && path[length] == '/' ? (int)length : -1;
}

const struct disk *disk_of_file(const struct host_kind *kind, const char *path)
{
    const struct disk *best = NULL;
    int best_length = 0;
    for (const struct mount *mount = kind->mounts; mount; mount = mount->next) {
        int length = *path == '/' ? match_length(mount->path, path) : mount->is_local;
        if (length >= best_length) {
            best = mount->disk;
            best_length = length;
        }
    }
    return best;
}

struct disks *disks_create(const struct platform *platform, struct sim *sim, double tolerance)
{
    struct disks *disks = memory_zeroed(1, sizeof *disks);
    sharing_init(&disks->sharing, sim, (size_t)platform->disks * LINKS_OF_A_DISK, tolerance);
    return disks;
}

void disks_destroy(struct disks *disks)
{
    sharing_destroy(&disks->sharing);
    map_destroy(&disks->paths);
    memory_free(disks);
}

void disks_access(struct disks *disks, const struct disk *disk, double bytes, bool writes,
                  void (*on_end)(void *subject), void *subject)
{
    /* One path for all like accesses, so that a crowd of them is bundled. */
    uint32_t first = (uint32_t)disk->number * LINKS_OF_A_DISK;
    uint32_t own = first + (writes ? WRITE_LINK : READ_LINK);
    struct path *path = map_get(&disks->paths, own);
    if (!path) {
        path = path_create(&disks->sharing, 2);
        path->penalty = 1;
        path->cap_level = writes ? disk->write_bandwidth : disk->read_bandwidth;
        path_cross(path, own, path->cap_level, 1);
        path_cross(path, first + COMMON_LINK,
                   max_double(disk->read_bandwidth, disk->write_bandwidth), 1);
        map_set(&disks->paths, own, path);
    }
    flow_start(path, 0, bytes, on_end, subject);
}
