#include "report/trace/spool.h"

#include "base/text.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* A block starts with the place of the next. */
enum { WORD = 8, SMALLEST_BLOCK = 512, LARGEST_BLOCK = 32768, ALL_BLOCKS = 16 << 20 };

bool spool_open(struct spool *spool, const char *beside, int ranks, struct diag *diag)
{
    char *copy = text_copy(beside);
    const char *folder = dirname(copy);
    char *path = text_format("%s/.maquette-XXXXXX", folder);
    int64_t share = max_int64(min_int64(ALL_BLOCKS / ranks, LARGEST_BLOCK), SMALLEST_BLOCK);
    *spool = (struct spool){mkostemp(path, O_CLOEXEC),
                            .block_bytes = (uint32_t)floor_power_of_two((int)share)};
    if (spool->fd >= 0)
        unlink(path);
    else
        diag_error(diag, COMMAND_LINE, "cannot make a temporary file in %s: %s", folder,
                   strerror(errno));
    memory_free(path);
    memory_free(copy);
    return spool->fd >= 0;
}

static void put(struct spool *spool, const void *data, size_t bytes, int64_t where)
{
    errno = ENOSPC; /* for a short write */
    if (!spool->error && pwrite(spool->fd, data, bytes, where) != (ssize_t)bytes)
        spool->error = errno;
}

static int64_t claim_block(struct spool *spool)
{
    spool->file_bytes += spool->block_bytes;
    return spool->file_bytes - spool->block_bytes;
}

static struct lane *lane_of(struct spool *spool, int rank)
{
    while (spool->lanes.count <= (size_t)rank)
        vector_push(&spool->lanes, (struct lane){0});
    struct lane *lane = &spool->lanes.items[rank];
    if (!lane->block) {
        lane->block = memory_zeroed(spool->block_bytes, 1);
        lane->first = lane->current = claim_block(spool);
        lane->position = WORD;
    }
    return lane;
}

int64_t spool_write(struct spool *spool, int rank, const void *record, size_t bytes)
{
    struct lane *lane = lane_of(spool, rank);
    int64_t where = lane->current + lane->position;
    lane->unread += (int64_t)bytes;
    for (size_t done = 0; done < bytes; done += WORD) {
        memcpy(lane->block + lane->position, (const char *)record + done, WORD);
        if ((lane->position += WORD) < spool->block_bytes)
            continue;
        int64_t next = claim_block(spool);
        memcpy(lane->block, &next, WORD);
        put(spool, lane->block, spool->block_bytes, lane->current);
        lane->current = next;
        lane->position = WORD;
    }
    return where;
}

void spool_amend(struct spool *spool, int rank, int64_t where, const void *eight_bytes)
{
    struct lane *lane = lane_of(spool, rank);
    if (where >= lane->current)
        memcpy(lane->block + (where - lane->current), eight_bytes, WORD);
    else
        put(spool, eight_bytes, WORD, where);
}

static void fetch_block(struct spool *spool, struct lane *lane, int64_t where)
{
    errno = EIO;
    if (!spool->error &&
        pread(spool->fd, lane->block, spool->block_bytes, where) != spool->block_bytes)
        spool->error = errno;
    lane->position = WORD;
}

static void turn_to_reading(struct spool *spool, struct lane *lane)
{
    lane->is_read = true;
    lane->position = WORD;
    if (lane->current != lane->first) {
        put(spool, lane->block, spool->block_bytes, lane->current);
        fetch_block(spool, lane, lane->first);
    }
}

bool spool_read(struct spool *spool, int rank, void *record, size_t bytes)
{
    struct lane *lane = lane_of(spool, rank);
    if (!lane->is_read)
        turn_to_reading(spool, lane);
    if (lane->unread < (int64_t)bytes)
        return false;
    lane->unread -= (int64_t)bytes;
    for (size_t done = 0; done < bytes; done += WORD) {
        memcpy((char *)record + done, lane->block + lane->position, WORD);
        if ((lane->position += WORD) == spool->block_bytes) {
            int64_t next = 0;
            memcpy(&next, lane->block, WORD);
            fetch_block(spool, lane, next);
        }
    }
    return !spool->error;
}

bool spool_check(const struct spool *spool, struct diag *diag)
{
    return !spool->error || diag_error(diag, COMMAND_LINE, "the trace's temporary file failed: %s",
                                       strerror(spool->error));
}
