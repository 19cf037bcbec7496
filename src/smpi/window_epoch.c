#include "smpi/window_epoch.h"

#include "smpi/core/poll.h"
#include "smpi/core/timing.h"
#include "smpi/core/transport.h"

static struct rank *rank_of_member(const struct member *member)
{
    return member->endpoint->owner;
}

void window_fence(struct member *member, bool opens)
{
    window_meet(member);
    member->epoch = opens ? EPOCH_AFTER_FENCE : EPOCH_NONE;
}

static struct access_line *line_to_one_of(struct member *member, const struct group *group,
                                          int index)
{
    return line_open(member,
                     group_rank_of(member->window->comm->group, group_world_rank(group, index)));
}

static void note_post(struct access_line *from_target)
{
    line_open(from_target->target, from_target->origin->endpoint->rank)->posts++;
    rank_notify(rank_of_member(from_target->target));
}

void window_post(struct member *member, const struct group *origins, bool is_checked)
{
    member->is_exposed = true;
    member->awaited_origins += origins->size;
    for (int i = 0; is_checked && i < origins->size; i++)
        line_notify(line_to_one_of(member, origins, i), note_post);
}

void window_start(struct member *member, struct group *targets, bool is_checked)
{
    member->epoch = EPOCH_GROUP;
    member->access_group = group_ref(targets);
    for (int i = 0; i < targets->size; i++) {
        struct access_line *line = line_to_one_of(member, targets, i);
        line->right = RIGHT_STARTED;
        while (is_checked && line->posts == 0)
            rank_listen(rank_of_member(member), INFINITY);
        line->posts -= is_checked;
    }
}

static void note_completion(struct access_line *line)
{
    if (--line->target->awaited_origins == 0)
        rank_notify(rank_of_member(line->target));
}

void window_complete(struct member *member)
{
    struct group *targets = member->access_group;
    for (int i = 0; i < targets->size; i++) {
        struct access_line *line = line_to_one_of(member, targets, i);
        line_notify(line, note_completion);
        line->right = RIGHT_NONE;
        line_tidy(line);
    }
    group_unref(targets);
    member->epoch = EPOCH_NONE;
    window_await_all(member, COMPLETION_LOCAL);
}

void window_wait(struct member *member)
{
    while (member->awaited_origins > 0)
        rank_listen(rank_of_member(member), INFINITY);
    member->is_exposed = false;
}

bool window_test(struct member *member)
{
    poll_begin(rank_of_member(member), POLL_TEST);
    bool is_over = member->awaited_origins <= 0;
    member->is_exposed = !is_over;
    poll_end(rank_of_member(member), POLL_TEST, is_over, INFINITY);
    return is_over;
}

static double latency(const struct member *from, const struct member *to)
{
    return from == to ? 0 : transport_envelope_delay(from->endpoint, to->endpoint);
}

static void let_pass(const struct member *member, double seconds)
{
    if (seconds > 0) {
        rank_settle(rank_of_member(member));
        rank_pay_overhead(rank_of_member(member), seconds);
    }
}

void window_lock(struct member *member, int target, enum right right)
{
    struct rank *rank = rank_of_member(member);
    struct member *holder = &member->window->members[target];
    poll_catch_up(rank);
    member->epoch = EPOCH_LOCKS;
    member->locks++;
    line_open(member, target)->right = right;
    if (right == RIGHT_UNCHECKED)
        return;
    let_pass(member, latency(member, holder));
    if (right == RIGHT_EXCLUSIVE && member->exclusive_locks++ == 0)
        gate_enter(&member->window->gate, rank, PARTY_EXCLUSIVE);
    gate_enter(&holder->lock, rank, right == RIGHT_EXCLUSIVE ? PARTY_ALONE : PARTY_SHARED);
    let_pass(member, latency(holder, member));
}

static void release_lock(struct access_line *line)
{
    gate_leave(&line->target->lock);
    if (line->right == RIGHT_EXCLUSIVE && --line->origin->exclusive_locks == 0)
        gate_leave(&line->origin->window->gate);
    /* The holder may have stored to shared memory. */
    if (line->origin != line->target)
        rank_notify(rank_of_member(line->target));
}

void window_unlock(struct member *member, int target)
{
    struct access_line *line = line_find(member, target);
    poll_catch_up(rank_of_member(member));
    if (line->right != RIGHT_UNCHECKED)
        line_notify(line, release_lock);
    window_flush(member, target, COMPLETION_REMOTE);
    line->right = RIGHT_NONE;
    line_tidy(line);
    if (--member->locks == 0)
        member->epoch = EPOCH_NONE;
}

/* The first and the last member stand for all: one of them is as far as any, or nearly. */
void window_lock_all(struct member *member, bool is_checked)
{
    struct window *window = member->window;
    poll_catch_up(rank_of_member(member));
    member->epoch = EPOCH_LOCK_ALL;
    member->is_past_gate = is_checked;
    if (!is_checked)
        return;
    double one_way = max_double(latency(member, &window->members[0]),
                                latency(member, &window->members[window->comm->size - 1]));
    let_pass(member, one_way);
    gate_enter(&window->gate, rank_of_member(member), PARTY_SHARED);
    let_pass(member, one_way);
}

void window_unlock_all(struct member *member)
{
    poll_catch_up(rank_of_member(member));
    bool has_waited = window_await_all(member, COMPLETION_REMOTE);
    if (member->is_past_gate)
        gate_leave(&member->window->gate);
    member->epoch = EPOCH_NONE;
    if (!has_waited)
        window_owe_local_call(member, false);
}

void window_flush(struct member *member, int target, enum completion completion)
{
    poll_catch_up(rank_of_member(member));
    if (!window_await(member, target, completion))
        window_owe_local_call(member, false);
}

void window_flush_all(struct member *member, enum completion completion)
{
    poll_catch_up(rank_of_member(member));
    if (!window_await_all(member, completion))
        window_owe_local_call(member, false);
}

/* A rank that calls from another place has left the loop in which it may have been spinning. */
void window_sync(struct member *member, const void *place)
{
    bool has_moved = place != member->sync_place;
    member->sync_place = place;
    poll_catch_up(rank_of_member(member));
    window_owe_local_call(member, has_moved);
}
