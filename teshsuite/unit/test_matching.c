/* The indexed queues against the rule itself: the oldest entry that matches. */
#include "smpi/core/match.h"
#include "unit.h"

enum { ENTRIES = 120 };

static struct envelope random_envelope(uint64_t *seed, bool is_receive)
{
    return (struct envelope){is_receive && draw(seed, 8) == 0 ? MPI_ANY_SOURCE : draw(seed, 12),
                             is_receive && draw(seed, 8) == 0 ? MPI_ANY_TAG : draw(seed, 4)};
}

static bool fits(struct envelope receive, struct envelope message)
{
    return (receive.source == MPI_ANY_SOURCE || receive.source == message.source) &&
           (receive.tag == MPI_ANY_TAG || receive.tag == message.tag);
}

static void exercise(bool holds_receives)
{
    struct arena arena = {0};
    struct match_queue queue = {0};
    struct match_entry entries[ENTRIES];
    int added_at[ENTRIES] = {0}; /* 0 while out of the queue */
    uint64_t seed = 9;
    for (int step = 1; step < 60000; step++) {
        int i = draw(&seed, ENTRIES);
        bool is_filling =
            step % 3000 < 1000; /* the queue empties in between, which drops its index */
        if (!added_at[i] && is_filling) {
            entries[i].envelope = random_envelope(&seed, holds_receives);
            match_append(&queue, &entries[i], &arena);
            added_at[i] = step;
        }
        struct envelope wanted = random_envelope(&seed, !holds_receives);
        int oldest = -1;
        for (int j = 0; j < ENTRIES; j++)
            if (added_at[j] && (oldest < 0 || added_at[j] < added_at[oldest]) &&
                (holds_receives ? fits(entries[j].envelope, wanted)
                                : fits(wanted, entries[j].envelope)))
                oldest = j;
        struct match_entry *found =
            (holds_receives ? match_find_receive : match_find_message)(&queue, wanted, &arena);
        assert_ptr_equal(found, oldest < 0 ? NULL : &entries[oldest]);
        if (found && draw(&seed, 3) == 0) {
            match_remove(&queue, found, &arena);
            added_at[oldest] = 0;
        }
    }
    assert_non_null(queue.index);
    match_queue_destroy(&queue);
    arena_destroy(&arena);
}

TEST(a_message_finds_the_oldest_receive)
{
    exercise(true);
}

TEST(a_receive_finds_the_oldest_message)
{
    exercise(false);
}

TEST_GROUP("matching", CASE(a_message_finds_the_oldest_receive),
           CASE(a_receive_finds_the_oldest_message))
