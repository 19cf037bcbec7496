#include "base/arena.h"
#include "base/copy.h"
#include "base/map.h"
#include "unit.h"

TEST(a_map_agrees_with_an_array)
{
    enum { KEYS = 300 };
    void *expected[KEYS] = {0};
    struct map map = {0};
    uint64_t seed = 1;
    for (int step = 0; step < 20000; step++) {
        int key = draw(&seed, KEYS);
        expected[key] = draw(&seed, 2) ? &expected[draw(&seed, KEYS)] : NULL;
        map_set(&map, (uint64_t)key << 32, expected[key]);
        key = draw(&seed, KEYS);
        assert_ptr_equal(map_get(&map, (uint64_t)key << 32), expected[key]);
    }
    map_destroy(&map);
}

TEST(arena_blocks_never_overlap_and_are_reused)
{
    enum { BLOCKS = 200 };
    struct arena arena = {0};
    unsigned char *blocks[BLOCKS];
    size_t sizes[BLOCKS];
    uint64_t seed = 2;
    for (int i = 0; i < BLOCKS; i++) {
        sizes[i] = ((size_t)1 << draw(&seed, 19)) + (size_t)draw(&seed, 2);
        blocks[i] = memset(arena_allocate(&arena, sizes[i]), i, sizes[i]);
    }
    for (int i = 0; i < BLOCKS; i++) {
        assert_int_equal(blocks[i][0], i);
        assert_int_equal(blocks[i][sizes[i] - 1], i);
        arena_free(&arena, blocks[i], sizes[i]);
        if (sizes[i] <= ARENA_MAX_BYTES)
            assert_ptr_equal(arena_allocate(&arena, sizes[i]), blocks[i]);
    }
    arena_destroy(&arena);
}

TEST(a_short_copy_is_a_memmove)
{
    for (size_t bytes = 0; bytes < 80; bytes++) {
        for (size_t target = 0; target < 24; target += 3) {
            char ours[128];
            char theirs[128];
            for (size_t i = 0; i < sizeof ours; i++)
                ours[i] = theirs[i] = (char)i;
            copy_bytes(ours + target, ours + 10, bytes);
            memmove(theirs + target, theirs + 10, bytes);
            assert_memory_equal(ours, theirs, sizeof ours);
        }
    }
}

TEST(a_copy_past_the_cache_is_a_memcpy)
{
    for (size_t bytes = 0; bytes < 300; bytes += 7) {
        for (size_t target = 0; target < 70; target++) {
            char source[400];
            char ours[400] = {0};
            char theirs[400] = {0};
            for (size_t i = 0; i < sizeof source; i++)
                source[i] = (char)(i | 1);
            copy_past_cache(ours + target, source + 3, bytes);
            memcpy(theirs + target, source + 3, bytes);
            assert_memory_equal(ours, theirs, sizeof ours);
        }
    }
}

TEST_GROUP("containers", CASE(a_map_agrees_with_an_array),
           CASE(arena_blocks_never_overlap_and_are_reused), CASE(a_short_copy_is_a_memmove),
           CASE(a_copy_past_the_cache_is_a_memcpy))
