#include "smpi/api/diagnosis/window_needs.h"

#include "base/text.h"
#include "smpi/api/job.h"
#include "smpi/window_access.h"

static struct member *member_in_call(const struct rank *rank)
{
    struct argument handle;
    return call_record_find(rank->call_record, ARGUMENT_WINDOW, &handle)
               ? rank_object(rank, HANDLE_WIN, (int)handle.value)
               : NULL;
}

static bool is_in(const struct rank *rank, const char *call_name)
{
    return rank->call_name && text_equals(rank->call_name, call_name);
}

/* Whose lock the member is asking for, or null. */
static struct member *wanted_by(const struct member *member)
{
    const struct rank *rank = member->endpoint->owner;
    struct argument target = {0};
    if (!is_in(rank, "MPI_Win_lock") || member_in_call(rank) != member)
        return NULL;
    call_record_next(rank->call_record, &target); /* the kind of lock comes first */
    call_record_next(rank->call_record, &target);
    return target.value >= 0 && target.value < member->window->comm->size
               ? &member->window->members[target.value]
               : NULL;
}

static bool stands_in_the_way(const struct member *member, const struct member *target)
{
    if (!target)
        return member->exclusive_locks > 0 && !wanted_by(member);
    const struct access_line *line = line_find(member, target->endpoint->rank);
    return (line && line->right >= RIGHT_SHARED && wanted_by(member) != target) ||
           (member->epoch == EPOCH_LOCK_ALL && !is_in(member->endpoint->owner, "MPI_Win_lock_all"));
}

/* Of the lock on a target, or else of any lock that keeps the whole window from being locked. */
static const struct rank *holder_of(struct window *window, const struct member *target,
                                    struct map *holders)
{
    uintptr_t key = target ? (uintptr_t)target : (uintptr_t)window;
    struct member *end = window->members + window->comm->size;
    struct member *holder = map_get(holders, key);
    if (!holder) {
        for (holder = window->members; holder < end && !stands_in_the_way(holder, target);)
            holder++;
        map_set(holders, key, holder);
    }
    return holder < end ? holder->endpoint->owner : NULL;
}

/* MPI_Win_start goes through its group in order, and waits at the last one that it has marked. */
static const struct rank *awaited_target(const struct member *member)
{
    const struct rank *target = NULL;
    for (int i = 0; member->epoch == EPOCH_GROUP && i < member->access_group->size; i++) {
        int place =
            group_rank_of(member->window->comm->group, group_world_rank(member->access_group, i));
        const struct access_line *line = line_find(member, place);
        if (!line || line->right != RIGHT_STARTED)
            break;
        target = line->target->endpoint->owner;
    }
    return target;
}

bool window_need(const struct rank *rank, struct map *holders, struct need *need)
{
    struct member *member = member_in_call(rank);
    if (!member)
        return false;
    *need = (struct need){rank, .kind = NEED_DEED};
    if (is_in(rank, "MPI_Win_lock") || is_in(rank, "MPI_Win_lock_all")) {
        need->peer = holder_of(member->window, wanted_by(member), holders);
        need->deed = "release its lock on the window";
    } else if (is_in(rank, "MPI_Win_start")) {
        need->peer = awaited_target(member);
        need->deed = "call MPI_Win_post";
    } else if (is_in(rank, "MPI_Win_wait") || is_in(rank, "MPI_Win_test")) {
        need->deed = "call MPI_Win_complete";
    }
    return need->deed != NULL;
}
