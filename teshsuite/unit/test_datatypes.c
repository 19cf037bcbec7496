/* Random nested types against a naive type map, which lists the place of every byte. */
#include "smpi/core/span.h"
#include "unit.h"

#include <mpi.h>

enum { ARENA_BYTES = 1 << 20, MAX_MAP_BYTES = 3000 };

struct sample {
    const struct datatype *type;
    VECTOR(int64_t) bytes;
    int64_t lb, ub;
    bool has_explicit_bounds;
};

static struct sample basic_sample(uint64_t *seed)
{
    static const struct {
        int handle, value_bytes, index_offset, extent;
    } basics[] = {{MPI_CHAR, 1, 0, 1},
                  {MPI_INT, 4, 0, 4},
                  {MPI_DOUBLE, 8, 0, 8},
                  {MPI_SHORT_INT, 2, 4, 8},
                  {MPI_DOUBLE_INT, 8, 8, 16}};
    int i = draw(seed, LENGTH(basics));
    struct sample sample = {datatype_predefined(basics[i].handle), .ub = basics[i].extent};
    for (int byte = 0; byte < basics[i].value_bytes; byte++)
        vector_push(&sample.bytes, byte);
    for (int byte = 0; basics[i].index_offset && byte < 4; byte++)
        vector_push(&sample.bytes, basics[i].index_offset + byte);
    return sample;
}

static void map_element(struct sample *whole, const struct sample *part, int64_t offset)
{
    bool is_first = whole->bytes.count == 0 && !whole->has_explicit_bounds;
    if (part->bytes.count == 0 && !part->has_explicit_bounds)
        return;
    if (is_first || part->has_explicit_bounds > whole->has_explicit_bounds) {
        whole->lb = offset + part->lb;
        whole->ub = offset + part->ub;
    } else if (part->has_explicit_bounds == whole->has_explicit_bounds) {
        whole->lb = min_int64(whole->lb, offset + part->lb);
        whole->ub = max_int64(whole->ub, offset + part->ub);
    }
    whole->has_explicit_bounds |= part->has_explicit_bounds;
    vector_each (byte, &part->bytes)
        vector_push(&whole->bytes, offset + *byte);
}

static void release(struct sample *sample)
{
    datatype_unref(sample->type);
    vector_free(&sample->bytes);
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as asked
static struct sample random_sample(uint64_t *seed, int depth)
{
    if (depth == 0)
        return basic_sample(seed);
    struct datatype *type = datatype_begin();
    struct sample whole = {type};
    for (int blocks = 1 + draw(seed, 3); blocks > 0 && whole.bytes.count < MAX_MAP_BYTES;
         blocks--) {
        struct sample part = random_sample(seed, draw(seed, depth));
        int64_t extent = part.ub - part.lb;
        int length = draw(seed, 4);
        int count = draw(seed, 4);
        int64_t offset = draw(seed, 2) ? whole.ub : draw(seed, 100) - 50;
        int64_t stride = draw(seed, 2) ? length * extent : draw(seed, 100) - 50;
        assert_true(datatype_add(type, part.type, length, offset, count, stride));
        for (int block = 0; block < count; block++)
            for (int i = 0; i < length; i++)
                map_element(&whole, &part, offset + block * stride + i * extent);
        release(&part);
    }
    datatype_finish(type, false);
    if (draw(seed, 5) == 0) {
        whole.lb = draw(seed, 20) - 10;
        whole.ub = whole.lb + draw(seed, 60) - 10;
        whole.has_explicit_bounds = true;
        datatype_resize(type, whole.lb, whole.ub - whole.lb);
    }
    return whole;
}

static void check_bounds(const struct sample *sample)
{
    assert_int_equal(sample->type->size, sample->bytes.count);
    assert_int_equal(sample->type->lb, sample->lb);
    assert_int_equal(sample->type->extent, sample->ub - sample->lb);
    int64_t lowest = sample->bytes.count ? INT64_MAX : 0;
    int64_t end = sample->bytes.count ? INT64_MIN : 0;
    vector_each (byte, &sample->bytes) {
        lowest = min_int64(lowest, *byte);
        end = max_int64(end, *byte + 1);
    }
    assert_int_equal(sample->type->true_lb, lowest);
    assert_int_equal(sample->type->true_ub, end);
}

static int64_t place_of(const struct sample *sample, int64_t packed_byte)
{
    int64_t size = (int64_t)sample->bytes.count;
    return packed_byte / size * (sample->ub - sample->lb) + sample->bytes.items[packed_byte % size];
}

/* Each block is as long as the bytes are contiguous, and no longer. */
static void check_blocks(const struct sample *sample, int64_t skip, int64_t end)
{
    while (skip < end) {
        struct type_block block = datatype_block_at(sample->type, skip, end - skip);
        assert_in_range(block.bytes, 1, end - skip);
        for (int64_t i = 0; i < block.bytes; i++)
            assert_int_equal(place_of(sample, skip++), block.offset + i);
        assert_true(skip == end || place_of(sample, skip) != block.offset + block.bytes);
    }
}

TEST(packing_resumes_at_any_byte)
{
    static char memory[ARENA_BYTES];
    static char packed[ARENA_BYTES];
    char *origin = memory + ARENA_BYTES / 2;
    uint64_t seed = 7;
    for (int trial = 0; trial < 4000; trial++) {
        struct sample sample = random_sample(&seed, 1 + draw(&seed, 3));
        check_bounds(&sample);
        struct span span = {origin, 3, sample.type, NULL};
        int skip = draw(&seed, (int)span_bytes(&span) + 1);
        int bytes = draw(&seed, (int)span_bytes(&span) - skip + 1);
        check_blocks(&sample, skip, skip + bytes);
        for (int i = 0; i < bytes; i++)
            origin[place_of(&sample, skip + i)] = (char)draw(&seed, 256);
        packed[bytes] = '!';
        span_pack(&span, skip, bytes, packed);
        assert_int_equal(packed[bytes], '!');
        for (int i = 0; i < bytes; i++)
            assert_int_equal(packed[i], origin[place_of(&sample, skip + i)]);

        for (int i = 0; i < bytes; i++)
            origin[place_of(&sample, skip + i)] = (char)~packed[i];
        span_unpack(&span, skip, bytes, packed);
        for (int i = 0; i < bytes; i++)
            assert_int_equal(packed[i], origin[place_of(&sample, skip + i)]);
        release(&sample);
    }
}

TEST(a_struct_is_padded_and_counts_its_elements)
{
    struct datatype *type = datatype_begin();
    datatype_add(type, datatype_predefined(MPI_DOUBLE), 2, 0, 1, 0);
    datatype_add(type, datatype_predefined(MPI_CHAR), 3, 16, 1, 0);
    datatype_finish(type, true);
    assert_int_equal(type->extent, 24);
    assert_int_equal(datatype_elements_in(type, 19 + 17), 5 + 3);
    assert_int_equal(datatype_elements_in(type, 19 + 4), -1);
    datatype_unref(type);
}

TEST(a_huge_vector_is_one_piece_and_a_larger_one_is_refused)
{
    struct datatype *type = datatype_begin();
    assert_true(datatype_add(type, datatype_predefined(MPI_DOUBLE), 2, 0, INT64_C(1) << 40, 32));
    assert_int_equal(type->size, INT64_C(1) << 44);
    assert_int_equal(type->pieces.count, 1);
    assert_false(datatype_add(type, datatype_predefined(MPI_DOUBLE), INT64_C(1) << 40, 0,
                              INT64_C(1) << 40, 8));
    datatype_unref(type);
}

TEST_GROUP("datatypes", CASE(packing_resumes_at_any_byte),
           CASE(a_struct_is_padded_and_counts_its_elements),
           CASE(a_huge_vector_is_one_piece_and_a_larger_one_is_refused))
