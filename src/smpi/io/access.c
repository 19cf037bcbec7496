#include "smpi/io/access.h"

enum {
    BOUNCE_BYTES = 1 << 20,
    /* A system call takes about as long as copying this much. */
    BYTES_PER_CALL = 4096,
    LONGEST_STAGE = 64 << 20,
};

void access_stop_at_end(struct file_access *access, int64_t file_size)
{
    if (access->direction == READING)
        access->bytes =
            view_bytes_before(&access->view, access->position, access->bytes, file_size);
}

struct share access_share(struct file_access *access, int64_t position, int64_t end_offset)
{
    const struct view *view = &access->view;
    int64_t low = view_offset_of(view, position);
    int64_t most = min_int64(access->position + access->bytes - position, end_offset - low);
    int64_t bytes = view_bytes_before(view, position, most, end_offset);
    return (struct share){access, position, bytes, low,
                          view_offset_of(view, position + bytes - 1) + 1};
}

static int64_t blocks_in(const struct share *share)
{
    return share->high - share->low == share->bytes
               ? 1
               : (share->bytes - 1) / share->access->view.mean_block + 1;
}

/* Between packed data and the file, one system call for each block. */
static int move_blocks(const struct file_access *access, int64_t position, int64_t bytes,
                       char *packed)
{
    struct contents *contents = &access->handle->file->contents;
    int error = 0;
    for (int64_t done = 0; done < bytes && !error;) {
        struct type_block block = view_block_at(&access->view, position + done, bytes - done);
        error = access->direction == WRITING
                    ? contents_write(contents, block.offset, packed + done, block.bytes)
                    : contents_read(contents, block.offset, packed + done, block.bytes);
        done += block.bytes;
    }
    return error;
}

/* A copy of the file from offset `low` on. */
struct stage {
    char *bytes;
    int64_t low;
};

static int move_packed(const struct file_access *access, const struct stage *stage,
                       int64_t position, int64_t bytes, char *packed)
{
    if (!stage)
        return move_blocks(access, position, bytes, packed);
    const struct view *view = &access->view;
    struct span file = {displaced(stage->bytes, view->displacement - stage->low),
                        (position + bytes - 1) / view->filetype->size + 1, view->filetype, NULL};
    if (access->direction == WRITING)
        span_unpack(&file, position, bytes, packed);
    else
        span_pack(&file, position, bytes, packed);
    return 0;
}

/* To or from the stage, if there is one, or else the file. */
static int move_share(const struct share *share, const struct stage *stage)
{
    const struct file_access *access = share->access;
    int64_t skip = share->position - access->position;
    char *block = access->data.type->is_dense ? span_block(&access->data, access->bytes) : NULL;
    if (block)
        return move_packed(access, stage, share->position, share->bytes, block + skip);

    char *bounce = memory_allocate((size_t)min_int64(share->bytes, BOUNCE_BYTES));
    int error = 0;
    for (int64_t done = 0; done < share->bytes && !error; done += BOUNCE_BYTES) {
        int64_t bytes = min_int64(share->bytes - done, BOUNCE_BYTES);
        if (access->direction == WRITING)
            span_pack(&access->data, skip + done, bytes, bounce);
        error = move_packed(access, stage, share->position + done, bytes, bounce);
        if (access->direction == READING && !error)
            span_unpack(&access->data, skip + done, bytes, bounce);
    }
    memory_free(bounce);
    return error;
}

static int move_through_stage(const struct share *shares, size_t count, struct file_range range)
{
    struct contents *contents = &shares->access->handle->file->contents;
    bool writes = shares->access->direction == WRITING;
    int64_t length = range.high - range.low;
    struct stage stage = {memory_allocate((size_t)length), range.low};
    if (writes)
        contents_lock(contents, range.low, length, true);
    int error = contents_read(contents, range.low, stage.bytes, length);
    for (size_t i = 0; i < count && !error; i++)
        move_share(&shares[i], &stage);
    if (writes) {
        error = error ? error : contents_write(contents, range.low, stage.bytes, length);
        contents_lock(contents, range.low, length, false);
    }
    memory_free(stage.bytes);
    return error;
}

struct file_range range_of_shares(const struct share *shares, size_t count)
{
    struct file_range range = {INT64_MAX, 0, 0};
    for (const struct share *share = shares; share < shares + count; share++)
        range = (struct file_range){min_int64(range.low, share->low),
                                    max_int64(range.high, share->high), range.bytes + share->bytes};
    return range;
}

int shares_move(const struct share *shares, size_t count)
{
    struct contents *contents = &shares->access->handle->file->contents;
    struct file_range range = range_of_shares(shares, count);
    int64_t length = range.high - range.low;
    if (contents->dropped && shares->access->direction == WRITING)
        return contents_write(contents, range.low, NULL, length);
    int64_t blocks = 0;
    for (size_t i = 0; i < count; i++)
        blocks += blocks_in(&shares[i]);
    enum { CALLS_OF_A_STAGE = 4 };
    if (contents->is_readable && length <= LONGEST_STAGE &&
        blocks > CALLS_OF_A_STAGE + length / BYTES_PER_CALL)
        return move_through_stage(shares, count, range);
    int error = 0;
    for (size_t i = 0; i < count && !error; i++)
        error = move_share(&shares[i], NULL);
    return error;
}

static struct storage_load load_of(int64_t requests, int64_t bytes, enum direction direction)
{
    return (struct storage_load){requests, direction == READING ? bytes : 0,
                                 direction == WRITING ? bytes : 0};
}

struct storage_load load_of_range(struct file_range range, enum direction direction)
{
    int64_t length = range.high - range.low;
    if (direction == WRITING && range.bytes < length)
        return (struct storage_load){2, length, length};
    return load_of(1, length, direction);
}

/* Data sieving: scattered blocks are served a window at a time, holes included. */
static void move_by_windows(struct file_access *access)
{
    const struct file_hints *hints = &access->handle->hints;
    enum direction direction = access->direction;
    struct share rest = access_share(access, access->position, INT64_MAX);
    int64_t window = blocks_in(&rest) == 1 ? INT64_MAX : hints->sieve_buffer[direction];
    for (int64_t done = 0; done < access->bytes && !access->error;) {
        int64_t low = view_offset_of(&access->view, access->position + done);
        struct share share =
            access_share(access, access->position + done, low + min_int64(window, rest.high - low));
        access->error = shares_move(&share, 1);
        struct storage_load load = hints->sieving[direction] == HINT_DISABLE
                                       ? load_of(blocks_in(&share), share.bytes, direction)
                                       : load_of_range(range_of_shares(&share, 1), direction);
        access->load.requests += load.requests;
        access->load.bytes_read += load.bytes_read;
        access->load.bytes_written += load.bytes_written;
        done += share.bytes;
    }
}

void access_move(struct file_access *access)
{
    if (access->has_moved)
        return;
    access->has_moved = true;
    if (access->direction == READING) {
        int64_t file_size = 0;
        access->error = contents_size(&access->handle->file->contents, &file_size);
        access_stop_at_end(access, file_size);
    }
    if (access->bytes == 0)
        return;
    if (view_ascends(&access->view, access->position, access->bytes)) {
        move_by_windows(access);
        return;
    }
    struct share whole = {access, access->position, access->bytes};
    access->error = move_share(&whole, NULL);
    access->load = load_of(blocks_in(&whole), access->bytes, access->direction);
}
