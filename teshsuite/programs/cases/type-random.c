// Seeded random types, made by every constructor, against the standard's type map written out.
// ranks: 2
#include "check.h"

#include <limits.h>
#include <stddef.h>
#include <string.h>

enum { MAX_ENTRIES = 4096, MEMORY_BYTES = 1 << 24, TRIALS = 400 };

struct entry {
    long offset, size;
};

struct sample {
    MPI_Datatype type;
    int count, is_derived, is_bounded; // by explicit bounds
    long lb, ub, alignment;
    struct entry entries[MAX_ENTRIES];
};

static unsigned seed;

static int draw(int limit)
{
    return rand_r(&seed) / 16 % limit;
}

static void place(struct sample *whole, const struct sample *part, long offset, int length)
{
    for (; length > 0 && (part->count > 0 || part->is_bounded); length--) {
        int is_first = part->is_bounded > whole->is_bounded || !(whole->count || whole->is_bounded);
        if (is_first || (part->is_bounded == whole->is_bounded && offset + part->lb < whole->lb))
            whole->lb = offset + part->lb;
        if (is_first || (part->is_bounded == whole->is_bounded && offset + part->ub > whole->ub))
            whole->ub = offset + part->ub;
        whole->is_bounded |= part->is_bounded;
        if (part->count > 0 && part->alignment > whole->alignment)
            whole->alignment = part->alignment;
        CHECK(whole->count + part->count <= MAX_ENTRIES);
        for (int i = 0; i < part->count; i++)
            whole->entries[whole->count++] =
                (struct entry){offset + part->entries[i].offset, part->entries[i].size};
        offset += part->ub - part->lb;
    }
}

static void bound(struct sample *sample, long lb, long extent)
{
    sample->lb = lb;
    sample->ub = lb + extent;
    sample->is_bounded = 1;
}

static void release(struct sample *sample)
{
    if (sample->is_derived)
        MPI_Type_free(&sample->type);
    free(sample);
}

// Element (i, j) of a two-dimensional array is in the type if holds[0][i] and holds[1][j].
static void place_array(struct sample *whole, const struct sample *part, const int *sizes,
                        int holds[2][4], int order)
{
    long extent = part->ub - part->lb;
    for (int at = 0; at < sizes[0] * sizes[1]; at++) {
        int i = order == MPI_ORDER_C ? at / sizes[1] : at % sizes[0];
        int j = order == MPI_ORDER_C ? at % sizes[1] : at / sizes[0];
        place(whole, part, at * extent, holds[0][i] && holds[1][j]);
    }
    bound(whole, 0, extent * sizes[0] * sizes[1]);
}

static void make_array(struct sample *whole, const struct sample *part, int is_distributed)
{
    int sizes[2], lengths[2], starts[2], kinds[2], grid[2], holds[2][4] = {0};
    int order = draw(2) ? MPI_ORDER_C : MPI_ORDER_FORTRAN;
    int position[2];
    for (int d = 0; d < 2; d++) {
        sizes[d] = 1 + draw(4);
        lengths[d] = 1 + draw(sizes[d]);
        starts[d] = draw(sizes[d] - lengths[d] + 1);
        kinds[d] = MPI_DISTRIBUTE_BLOCK + draw(3);
        grid[d] = kinds[d] == MPI_DISTRIBUTE_NONE ? 1 : 1 + draw(3);
        position[d] = draw(grid[d]);
        int block = kinds[d] == MPI_DISTRIBUTE_CYCLIC ? lengths[d] : (sizes[d] - 1) / grid[d] + 1;
        for (int i = 0; i < sizes[d]; i++)
            holds[d][i] = is_distributed ? i / block % grid[d] == position[d]
                                         : i >= starts[d] && i < starts[d] + lengths[d];
        if (is_distributed && kinds[d] != MPI_DISTRIBUTE_CYCLIC)
            lengths[d] = MPI_DISTRIBUTE_DFLT_DARG;
    }
    if (is_distributed)
        MPI_Type_create_darray(grid[0] * grid[1], position[0] * grid[1] + position[1], 2, sizes,
                               kinds, lengths, grid, order, part->type, &whole->type);
    else
        MPI_Type_create_subarray(2, sizes, lengths, starts, order, part->type, &whole->type);
    place_array(whole, part, sizes, holds, order);
}

static struct sample *random_sample(int depth);

// NOLINTNEXTLINE(misc-no-recursion): as deep as asked
static void make_struct(struct sample *whole, int depth)
{
    struct sample *parts[3];
    int count = 1 + draw(3), lengths[3];
    MPI_Aint offsets[3];
    MPI_Datatype types[3];
    for (int i = 0; i < count; i++) {
        parts[i] = random_sample(draw(depth));
        types[i] = parts[i]->type;
        place(whole, parts[i], offsets[i] = draw(200) - 100, lengths[i] = draw(3));
    }
    MPI_Type_create_struct(count, lengths, offsets, types, &whole->type);
    while (!whole->is_bounded && (whole->ub - whole->lb) % whole->alignment != 0)
        whole->ub++;
    for (int i = 0; i < count; i++)
        release(parts[i]);
}

static void make_blocks(struct sample *whole, const struct sample *part, int combiner)
{
    int count = draw(4), length = draw(3), stride = draw(9) - 4, lengths[3], starts[3];
    MPI_Aint offsets[3];
    int is_strided = combiner == MPI_COMBINER_VECTOR || combiner == MPI_COMBINER_HVECTOR;
    int has_lengths = combiner == MPI_COMBINER_INDEXED || combiner == MPI_COMBINER_HINDEXED;
    int in_bytes = combiner == MPI_COMBINER_HVECTOR || combiner == MPI_COMBINER_HINDEXED ||
                   combiner == MPI_COMBINER_HINDEXED_BLOCK;
    for (int i = 0; i < count; i++) {
        lengths[i] = has_lengths ? draw(3) : length;
        starts[i] = is_strided ? i * stride : draw(9) - 4;
        offsets[i] = starts[i] * (in_bytes ? 7 : part->ub - part->lb);
        place(whole, part, offsets[i], lengths[i]);
    }
    if (is_strided && in_bytes)
        MPI_Type_create_hvector(count, length, stride * 7L, part->type, &whole->type);
    else if (is_strided)
        MPI_Type_vector(count, length, stride, part->type, &whole->type);
    else if (has_lengths && in_bytes)
        MPI_Type_create_hindexed(count, lengths, offsets, part->type, &whole->type);
    else if (has_lengths)
        MPI_Type_indexed(count, lengths, starts, part->type, &whole->type);
    else if (in_bytes)
        MPI_Type_create_hindexed_block(count, length, offsets, part->type, &whole->type);
    else
        MPI_Type_create_indexed_block(count, length, starts, part->type, &whole->type);
}

static void make_of(struct sample *whole, const struct sample *part, int combiner)
{
    int length = combiner == MPI_COMBINER_CONTIGUOUS ? draw(4) : 1;
    if (combiner == MPI_COMBINER_SUBARRAY || combiner == MPI_COMBINER_DARRAY) {
        make_array(whole, part, combiner == MPI_COMBINER_DARRAY);
    } else if (combiner == MPI_COMBINER_RESIZED) {
        place(whole, part, 0, 1);
        bound(whole, draw(20) - 10, draw(60) - 10);
        MPI_Type_create_resized(part->type, whole->lb, whole->ub - whole->lb, &whole->type);
    } else if (combiner == MPI_COMBINER_CONTIGUOUS) {
        place(whole, part, 0, length);
        MPI_Type_contiguous(length, part->type, &whole->type);
    } else if (combiner == MPI_COMBINER_DUP) {
        place(whole, part, 0, 1);
        MPI_Type_dup(part->type, &whole->type);
    } else {
        make_blocks(whole, part, combiner);
    }
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as asked
static struct sample *random_sample(int depth)
{
    static const MPI_Datatype basics[] = {MPI_CHAR, MPI_SHORT, MPI_INT, MPI_DOUBLE};
    static const int combiners[] = {
        MPI_COMBINER_STRUCT,        MPI_COMBINER_DUP,      MPI_COMBINER_CONTIGUOUS,
        MPI_COMBINER_VECTOR,        MPI_COMBINER_HVECTOR,  MPI_COMBINER_INDEXED,
        MPI_COMBINER_HINDEXED,      MPI_COMBINER_RESIZED,  MPI_COMBINER_HINDEXED_BLOCK,
        MPI_COMBINER_INDEXED_BLOCK, MPI_COMBINER_SUBARRAY, MPI_COMBINER_DARRAY};
    struct sample *whole = malloc(sizeof *whole);
    memset(whole, 0, offsetof(struct sample, entries));
    whole->alignment = 1;
    whole->is_derived = depth > 0;
    int combiner = depth > 0 ? combiners[draw(12)] : MPI_COMBINER_NAMED;
    if (depth == 0) {
        int kind = draw(4);
        whole->type = basics[kind];
        whole->alignment = whole->ub = 1 << kind;
        whole->entries[whole->count++] = (struct entry){0, whole->ub};
    } else if (combiner == MPI_COMBINER_STRUCT) {
        make_struct(whole, depth);
    } else {
        struct sample *part = random_sample(depth - 1);
        make_of(whole, part, combiner);
        release(part);
    }
    int decoded = 0, unused = 0;
    MPI_Type_get_envelope(whole->type, &unused, &unused, &unused, &decoded);
    CHECK(decoded == combiner);
    return whole;
}

// Returns the size.
static int check_bounds(const struct sample *sample)
{
    long low = sample->count ? LONG_MAX : 0, high = sample->count ? LONG_MIN : 0, bytes = 0;
    for (const struct entry *entry = sample->entries; entry < sample->entries + sample->count;
         entry++) {
        low = entry->offset < low ? entry->offset : low;
        high = entry->offset + entry->size > high ? entry->offset + entry->size : high;
        bytes += entry->size;
    }
    MPI_Aint lb = 0, extent = 0;
    MPI_Type_get_extent(sample->type, &lb, &extent);
    CHECK(lb == sample->lb && extent == sample->ub - sample->lb);
    MPI_Type_get_true_extent(sample->type, &lb, &extent);
    CHECK(lb == low && extent == high - low);
    int size = 0;
    MPI_Type_size(sample->type, &size);
    CHECK(size == bytes);
    return size;
}

// Two elements, natively and in external32, where these basic types only have their bytes reversed.
static void check_packing(const struct sample *sample, int size, char *origin)
{
    static char packed[2 * 8 * MAX_ENTRIES], external[sizeof packed];
    long extent = sample->ub - sample->lb;
    for (int i = 0; i < 2 * sample->count; i++) {
        struct entry entry = sample->entries[i % sample->count];
        for (long byte = 0; byte < entry.size; byte++)
            origin[i / sample->count * extent + entry.offset + byte] = (char)draw(256);
    }
    int position = 0;
    MPI_Aint external_position = 0;
    MPI_Pack(origin, 2, sample->type, packed, sizeof packed, &position, MPI_COMM_WORLD);
    MPI_Pack_external("external32", origin, 2, sample->type, external, sizeof external,
                      &external_position);
    CHECK(position == 2 * size && external_position == position);

    int cut = draw(2 * sample->count + 1), cut_bytes = position;
    long at = 0;
    for (int i = 0; i < 2 * sample->count; i++) {
        struct entry entry = sample->entries[i % sample->count];
        const char *data = origin + i / sample->count * extent + entry.offset;
        for (long byte = 0; byte < entry.size; byte++)
            CHECK(packed[at + byte] == data[byte] &&
                  external[at + entry.size - 1 - byte] == data[byte]);
        cut_bytes = i == cut ? (int)at : cut_bytes;
        at += entry.size;
    }

    MPI_Status status;
    int counted = 0;
    MPI_Sendrecv(packed, cut_bytes, MPI_PACKED, 0, 0, origin, 2, sample->type, 0, 0, MPI_COMM_SELF,
                 &status);
    MPI_Get_elements(&status, sample->type, &counted);
    CHECK(counted == cut);
    MPI_Status_set_elements(&status, MPI_BYTE, 1);
    MPI_Status_set_elements(&status, sample->type, cut);
    MPI_Get_count(&status, MPI_BYTE, &counted);
    CHECK(counted == cut_bytes);
}

int main(void)
{
    MPI_Init(NULL, NULL);
    char *memory = malloc(MEMORY_BYTES);
    seed = 1 + (unsigned)world_rank();
    for (int trial = 0; trial < TRIALS; trial++) {
        struct sample *sample = random_sample(1 + draw(3));
        MPI_Type_commit(&sample->type);
        check_packing(sample, check_bounds(sample), memory + MEMORY_BYTES / 2);
        release(sample);
    }
    free(memory);
    return finish();
}
