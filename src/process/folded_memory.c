#include "process/folded_memory.h"

#include "base/diag.h"
#include "base/named.h"
#include "base/text.h"
#include "base/vector.h"
#include "process/roster.h"

#include <pthread.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
    SPACE_BITS = 45,
    LEAST_SPACE_BITS = 28,
    LEAST_BLOCK_BITS = 6,
    /* Pieces grow with the lower half, which so takes this many mappings for each doubling. */
    PIECES_PER_DOUBLING = 1024,
    /* Half of what the kernel allows by default, for the upper half; each process's part of that is
     * reckoned for a few blocks. */
    PARTIAL_MAPPINGS = 32768,
    BLOCKS_RECKONED = 4,
};

/* It keeps its addresses for good, and serves sizes up to its power of two. */
struct block {
    char *start;
    unsigned bits;
    struct shelf *shelf;
    struct block *next_free;
    int holders;
    /* In the upper half */
    VECTOR(struct byte_range) meaningless;
    size_t mappings;
    struct block **common; /* where others find it */
};

/* Hands out the addresses of one half. */
struct shelf {
    size_t used;
    struct block *free[SPACE_BITS];
};

struct holding {
    struct block *block;
    int count; /* a common block may be asked for again */
};

struct owner {
    struct shelf lower;
    struct map holdings; /* by address */
};

struct placed {
    char *start;
    struct block *block;
};

struct folded_space folded_space;

static struct {
    pthread_mutex_t lock;
    size_t piece_bytes;
    int file;
    size_t file_bytes;
    size_t folded_bytes; /* of the lower half */
    struct shelf upper;
    VECTOR(struct placed) upper_blocks; /* ascending */
    size_t partial_mappings;
    bool has_warned;
    struct map owners;
    struct name_table commons;
} state = {PTHREAD_MUTEX_INITIALIZER};

void folded_set_piece(size_t bytes)
{
    state.piece_bytes = round_up(bytes, PAGE_BYTES);
}

static size_t half_bytes(void)
{
    return folded_space.bytes / 2;
}

static void *map_blank(void *start, size_t bytes, int protection)
{
    int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | (start ? MAP_FIXED : 0);
    void *memory = mmap(start, bytes, protection, flags, -1, 0);
    return memory == MAP_FAILED ? NULL : memory;
}

static bool reserve_space(void)
{
    if (folded_space.start)
        return true;
    state.file = memfd_create("maquette-folded", MFD_CLOEXEC);
    for (int bits = SPACE_BITS; state.file >= 0 && bits >= LEAST_SPACE_BITS; bits--) {
        size_t bytes = (size_t)1 << bits;
        char *start = map_blank(NULL, bytes, PROT_NONE);
        if (start) {
            folded_space = (struct folded_space){start, bytes};
            return true;
        }
    }
    close(state.file);
    return false;
}

static bool map_piece(char *start, size_t bytes)
{
    if (bytes > state.file_bytes) {
        if (ftruncate(state.file, (off_t)bytes) != 0)
            return false;
        state.file_bytes = bytes;
    }
    return mmap(start, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_FIXED, state.file, 0) !=
           MAP_FAILED;
}

/* A piece that covers `bytes` in at most `pieces`. */
static size_t piece_for(size_t bytes, size_t pieces)
{
    return (size_t)max_int64((int64_t)state.piece_bytes,
                             (int64_t)round_up((bytes + pieces - 1) / pieces, PAGE_BYTES));
}

static bool fold_lower_half_up_to(size_t end)
{
    size_t piece = piece_for(end, PIECES_PER_DOUBLING);
    while (state.folded_bytes < end) {
        size_t bytes =
            (size_t)min_int64((int64_t)piece, (int64_t)(half_bytes() - state.folded_bytes));
        if (!map_piece(folded_space.start + state.folded_bytes, bytes))
            return false;
        state.folded_bytes += bytes;
    }
    return true;
}

static unsigned bits_for(size_t bytes, unsigned least)
{
    return bytes <= (size_t)1 << least ? least : 64 - (unsigned)__builtin_clzl(bytes - 1);
}

/* Null if the half is full. */
static struct block *take_block(struct shelf *shelf, size_t bytes)
{
    if (!reserve_space() || bytes > half_bytes())
        return NULL;
    bool is_upper = shelf == &state.upper;
    unsigned bits = bits_for(bytes, is_upper ? __builtin_ctz(PAGE_BYTES) : LEAST_BLOCK_BITS);
    struct block *block = shelf->free[bits];
    if (block) {
        shelf->free[bits] = block->next_free;
    } else {
        size_t room = (size_t)1 << bits;
        size_t offset = round_up(shelf->used, room < PAGE_BYTES ? room : PAGE_BYTES);
        if (offset + room > half_bytes())
            return NULL;
        shelf->used = offset + room;
        block = memory_zeroed(1, sizeof *block);
        *block = (struct block){folded_space.start + (is_upper ? half_bytes() : 0) + offset, bits,
                                .shelf = shelf};
        if (is_upper)
            vector_push(&state.upper_blocks, (struct placed){block->start, block});
    }
    return block;
}

/* Blank pages of the upper half merge with their neighbours, and so cost no mapping. */
static bool clear(const struct block *block)
{
    return map_blank(block->start, (size_t)1 << block->bits, PROT_READ | PROT_WRITE);
}

static void put_back(struct block *block)
{
    if (block->shelf == &state.upper)
        clear(block);
    if (block->common)
        *block->common = NULL;
    state.partial_mappings -= block->mappings;
    block->common = NULL;
    block->mappings = block->meaningless.count = 0;
    block->next_free = block->shelf->free[block->bits];
    block->shelf->free[block->bits] = block;
}

static struct owner *lock_for(const struct process *process)
{
    pthread_mutex_lock(&state.lock);
    struct owner *owner = map_get(&state.owners, (uint64_t)process->index);
    if (!owner) {
        owner = memory_zeroed(1, sizeof *owner);
        map_set(&state.owners, (uint64_t)process->index, owner);
    }
    return owner;
}

/* Ends an allocation, which may have found no block, or have failed to make it ready. */
static void *unlock_with(struct owner *owner, struct block *block, bool is_ready)
{
    if (is_ready) {
        struct holding *holding = map_get(&owner->holdings, (uintptr_t)block->start);
        if (!holding) {
            holding = memory_duplicate(&(struct holding){block}, sizeof *holding);
            map_set(&owner->holdings, (uintptr_t)block->start, holding);
            block->holders++;
        }
        holding->count++;
    } else if (block) {
        put_back(block);
    }
    pthread_mutex_unlock(&state.lock);
    return is_ready ? block->start : NULL;
}

void *folded_allocate(const struct process *process, size_t bytes)
{
    struct owner *owner = lock_for(process);
    struct block *block = take_block(&owner->lower, bytes);
    return unlock_with(
        owner, block,
        block && fold_lower_half_up_to((size_t)(block->start - folded_space.start) + bytes));
}

static void warn_of_mappings(void)
{
    if (!state.has_warned)
        fputs(
            "smpirun: warning: partly shared blocks have used up the mappings set aside for them: "
            "further ones take real memory where they are written\n",
            stderr);
    state.has_warned = true;
}

/* Its whole pages. */
static bool fold_range(struct block *block, struct byte_range range, size_t piece)
{
    size_t start = round_up(range.start, PAGE_BYTES);
    size_t end = range.end / PAGE_BYTES * PAGE_BYTES;
    if (start >= end)
        return true;
    size_t mappings = (end - start + piece - 1) / piece + 1;
    if (state.partial_mappings + mappings > PARTIAL_MAPPINGS) {
        warn_of_mappings();
        return true;
    }
    block->mappings += mappings;
    state.partial_mappings += mappings;
    for (; start < end; start += piece)
        if (!map_piece(block->start + start, end - start < piece ? end - start : piece))
            return false;
    return true;
}

void *folded_allocate_partly(const struct process *process, size_t bytes,
                             const struct byte_range *ranges, size_t count)
{
    struct owner *owner = lock_for(process);
    struct block *block = take_block(&state.upper, bytes);
    bool is_ready = block && clear(block);
    size_t pieces = (size_t)max_int64(PARTIAL_MAPPINGS / BLOCKS_RECKONED / roster.count, 1);
    for (size_t i = 0; is_ready && i < count; i++) {
        vector_push(&block->meaningless, ranges[i]);
        is_ready = fold_range(block, ranges[i], piece_for(bytes, pieces));
    }
    return unlock_with(owner, block, is_ready);
}

void *folded_allocate_common(const struct process *process, const char *name, size_t bytes)
{
    struct owner *owner = lock_for(process);
    char *key = text_format("%u %s", bits_for(bytes, 0), name);
    struct block **common = named_record(&state.commons, key, sizeof(struct block *));
    memory_free(key);
    if (*common)
        return unlock_with(owner, *common, true);
    struct block *block = take_block(&state.upper, bytes);
    if (block) {
        vector_push(&block->meaningless, (struct byte_range){0, (size_t)1 << block->bits});
        block->common = common;
        *common = block;
    }
    return unlock_with(owner, block, block && clear(block));
}

void folded_free(const struct process *process, void *address)
{
    struct owner *owner = lock_for(process);
    struct holding *holding = map_get(&owner->holdings, (uintptr_t)address);
    if (!holding)
        process_fail(EXIT_RUN_FAILED,
                     text_format("frees %p, where it has no block of shared memory", address));
    if (--holding->count == 0) {
        if (--holding->block->holders == 0)
            put_back(holding->block);
        memory_free(map_set(&owner->holdings, (uintptr_t)address, NULL));
    }
    pthread_mutex_unlock(&state.lock);
}

void *folded_stand_in(const void *model, size_t bytes)
{
    size_t offset = (uintptr_t)model - (uintptr_t)folded_space.start;
    return offset < half_bytes() && bytes <= half_bytes() ? folded_space.start : NULL;
}

/* Only the simulator calls this, and then no thread of the program's is alive. */
size_t folded_run(const void *address, size_t bytes, bool *is_meaningless)
{
    size_t offset = (uintptr_t)address - (uintptr_t)folded_space.start;
    *is_meaningless = offset < half_bytes();
    if (*is_meaningless || !folded_contains(address) || state.upper_blocks.count == 0)
        return bytes;
    const struct block *block =
        LAST_NOT_ABOVE(state.upper_blocks.items, state.upper_blocks.count, start, (char *)address)
            ->block;
    size_t count = block->meaningless.count;
    if (count == 0)
        return bytes;
    offset = (size_t)((const char *)address - block->start);
    const struct byte_range *range = LAST_NOT_ABOVE(block->meaningless.items, count, start, offset);
    *is_meaningless = range->start <= offset && offset < range->end;
    range += range->end <= offset;
    if (range == block->meaningless.items + count)
        return bytes;
    size_t run = (*is_meaningless ? range->end : range->start) - offset;
    return run < bytes ? run : bytes;
}
