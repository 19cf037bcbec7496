#include "smpi/api/window_calls.h"

#include "smpi/api/datatypes.h"

#include <inttypes.h>

bool check_assertion(struct call *call, const char *name, int assertion, int allowed)
{
    if (assertion & ~allowed)
        call_fail(call, MPI_ERR_ASSERT, "%s (%#x) has a mode that this call does not take", name,
                  (unsigned)assertion);
    return call->error == MPI_SUCCESS;
}

RARELY_CALLED static void fail_on_epoch(struct call *call, const struct member *member)
{
    static const char *const states[] = {
        [EPOCH_NONE] = "no access epoch is open",
        [EPOCH_AFTER_FENCE] = "the only epoch is that of MPI_Win_fence",
        [EPOCH_FENCE] = "the epoch of MPI_Win_fence is open",
        [EPOCH_GROUP] = "the epoch of MPI_Win_start is open",
        [EPOCH_LOCKS] = "the epoch of MPI_Win_lock is open",
        [EPOCH_LOCK_ALL] = "the epoch of MPI_Win_lock_all is open",
    };
    call_fail(call, MPI_ERR_RMA_SYNC, "%s", states[member->epoch]);
}

static bool check_epoch(struct call *call, const struct member *member, bool is_right)
{
    return LIKELY(is_right) || REJECT(epoch, call, member);
}

static bool check_between_epochs(struct call *call, const struct member *member)
{
    return check_epoch(call, member, member->epoch <= EPOCH_AFTER_FENCE);
}

static bool check_unexposed(struct call *call, const struct member *member)
{
    if (member->is_exposed)
        call_fail(call, MPI_ERR_RMA_SYNC, "the epoch of MPI_Win_post is open");
    return !member->is_exposed;
}

int check_exposed(struct call *call, const struct member *member)
{
    return member->is_exposed
               ? MPI_SUCCESS
               : call_fail(call, MPI_ERR_RMA_SYNC, "no epoch of MPI_Win_post is open");
}

bool check_no_epoch(struct call *call, const struct member *member)
{
    return check_epoch(call, member, member->epoch <= EPOCH_FENCE) && check_unexposed(call, member);
}

static bool has_right(const struct member *member, int target)
{
    const struct access_line *line = line_find(member, target);
    return line && line->right != RIGHT_NONE;
}

/* In an epoch that names its targets. */
static bool check_right(struct call *call, const struct member *member, int target)
{
    if (has_right(member, target))
        return true;
    call_fail(call, MPI_ERR_RMA_SYNC, "rank %d is not %s", target,
              member->epoch == EPOCH_GROUP ? "in the group of MPI_Win_start" : "locked");
    return false;
}

static bool check_members(struct call *call, const struct member *member, struct group *group)
{
    if (!group_is_within(group, member->window->comm->group))
        call_fail(call, MPI_ERR_GROUP, "group has a rank that the window lacks");
    return call->error == MPI_SUCCESS;
}

static bool is_checked(int assertion)
{
    return !(assertion & MPI_MODE_NOCHECK);
}

int call_fence(struct call *call, struct member *member, int assertion)
{
    if (check_no_epoch(call, member))
        window_fence(member, !(assertion & MPI_MODE_NOSUCCEED));
    return call->error;
}

int call_expose(struct call *call, struct member *member, struct group *group, int assertion)
{
    if (check_unexposed(call, member) && check_members(call, member, group))
        window_post(member, group, is_checked(assertion));
    return call->error;
}

int call_start_epoch(struct call *call, struct member *member, struct group *group, int assertion)
{
    if (check_between_epochs(call, member) && check_members(call, member, group))
        window_start(member, group, is_checked(assertion));
    return call->error;
}

int call_complete_epoch(struct call *call, struct member *member)
{
    if (check_epoch(call, member, member->epoch == EPOCH_GROUP))
        window_complete(member);
    return call->error;
}

int call_lock(struct call *call, struct member *member, int type, int target, int assertion)
{
    if (type != MPI_LOCK_SHARED && type != MPI_LOCK_EXCLUSIVE)
        return call_fail(call, MPI_ERR_LOCKTYPE,
                         "lock_type is neither MPI_LOCK_SHARED nor MPI_LOCK_EXCLUSIVE");
    if (target == MPI_PROC_NULL ||
        (member->epoch != EPOCH_LOCKS && !check_between_epochs(call, member)))
        return call->error;
    if (has_right(member, target))
        return call_fail(call, MPI_ERR_RMA_SYNC, "rank %d is locked already", target);
    enum right right = type == MPI_LOCK_SHARED ? RIGHT_SHARED : RIGHT_EXCLUSIVE;
    window_lock(member, target, is_checked(assertion) ? right : RIGHT_UNCHECKED);
    return MPI_SUCCESS;
}

static bool check_locked(struct call *call, const struct member *member, int target)
{
    return check_epoch(call, member, member->epoch == EPOCH_LOCKS) &&
           check_right(call, member, target);
}

int call_unlock(struct call *call, struct member *member, int target)
{
    if (target != MPI_PROC_NULL && check_locked(call, member, target))
        window_unlock(member, target);
    return call->error;
}

int call_lock_all(struct call *call, struct member *member, int assertion)
{
    if (check_between_epochs(call, member))
        window_lock_all(member, is_checked(assertion));
    return call->error;
}

int call_unlock_all(struct call *call, struct member *member)
{
    if (check_epoch(call, member, member->epoch == EPOCH_LOCK_ALL))
        window_unlock_all(member);
    return call->error;
}

int call_flush(struct call *call, struct member *member, int target, enum completion completion)
{
    if (target != MPI_PROC_NULL &&
        (member->epoch == EPOCH_LOCK_ALL || check_locked(call, member, target)))
        window_flush(member, target, completion);
    return call->error;
}

int call_flush_all(struct call *call, struct member *member, enum completion completion)
{
    if (check_epoch(call, member, member->epoch >= EPOCH_LOCKS))
        window_flush_all(member, completion);
    return call->error;
}

static bool check_reachable(struct call *call, struct member *member, int target)
{
    if (member->epoch == EPOCH_AFTER_FENCE)
        member->epoch = EPOCH_FENCE;
    if (member->epoch == EPOCH_GROUP || member->epoch == EPOCH_LOCKS)
        return check_right(call, member, target);
    return check_epoch(call, member, member->epoch != EPOCH_NONE);
}

static bool check_fit(struct call *call, const char *from_name, const struct span *from,
                      const char *to_name, const struct span *to)
{
    if (LIKELY(span_bytes(from) <= span_bytes(to))) {
        if (world_is_inspected(call->rank->world))
            analysis_note_access(call->rank, from, to);
        return true;
    }
    call_fail(call, MPI_ERR_TRUNCATE, "the %s has %" PRId64 " bytes, and the %s only %" PRId64,
              from_name, span_bytes(from), to_name, span_bytes(to));
    return false;
}

static bool check_sizes(struct call *call, const struct access *access)
{
    const struct span *target = &access->target;
    struct span anywhere = {(char *)target, target->count, target->type};
    return (LIKELY(target->type->is_predefined && target->count <= INT_MAX) ||
            check_unusual_buffer(call, "the target", &anywhere)) &&
           (!access->data.type || check_fit(call, "origin", &access->data, "target", target)) &&
           (!access->result.type || check_fit(call, "target", target, "origin", &access->result));
}

static bool is_made_like(const struct span *span, const struct datatype *basic)
{
    if (!span->type || span_bytes(span) == 0)
        return true;
    const struct datatype *own = span->type->basic;
    return own && own->size == basic->size && own->arithmetic == basic->arithmetic;
}

static bool check_accumulation(struct call *call, const struct access *access)
{
    const struct op *op = access->op;
    const struct datatype *type = access->target.type;
    if (op->kind == OP_USER || (op->kind == OP_NO_OP && !access->result.type))
        call_fail(call, MPI_ERR_OP, "op is not one of the operations that this call takes");
    else if (span_bytes(&access->target) == 0)
        return true;
    else if (!type->basic || !is_made_like(&access->data, type->basic) ||
             !is_made_like(&access->result, type->basic))
        call_fail(call, MPI_ERR_TYPE, "the datatypes are not all made of one predefined type");
    else
        return op->kind == OP_REPLACE || op->kind == OP_NO_OP ||
               check_reducible(call, "op", op, type);
    return false;
}

/* A datatype may reach from one region of a dynamic window into another. */
static bool is_inside(const struct member *holder, int64_t offset, struct footprint footprint)
{
    int64_t low = 0;
    int64_t high = 0;
    if (__builtin_add_overflow(offset, footprint.low, &low) ||
        __builtin_add_overflow(offset, footprint.high, &high))
        return false;
    if (holder->window->flavor != MPI_WIN_FLAVOR_DYNAMIC)
        return low >= 0 && high <= holder->size;
    return window_is_attached(holder, (uintptr_t)low) &&
           window_is_attached(holder, (uintptr_t)high - 1);
}

static bool check_place(struct call *call, const struct member *holder, int64_t displacement,
                        struct span *target)
{
    struct footprint footprint = span_footprint(target);
    int64_t offset = 0;
    if (LIKELY(!__builtin_mul_overflow(displacement, holder->unit, &offset) &&
               is_inside(holder, offset, footprint))) {
        target->address = displaced(holder->base, offset);
        target->owner = &holder->endpoint->owner->process;
        return true;
    }
    if (holder->window->flavor == MPI_WIN_FLAVOR_DYNAMIC)
        call_fail(call, MPI_ERR_RMA_RANGE,
                  "rank %d has not attached the %" PRId64 " bytes at target_disp %#" PRIx64,
                  holder->endpoint->rank, footprint.high - footprint.low, (uint64_t)displacement);
    else
        call_fail(call, displacement < 0 ? MPI_ERR_DISP : MPI_ERR_RMA_RANGE,
                  "bytes %" PRId64 " to %" PRId64 " from target_disp %" PRId64
                  ", in units of %" PRId64 ", are outside the %" PRId64 " bytes of rank %d",
                  footprint.low, footprint.high - 1, displacement, holder->unit, holder->size,
                  holder->endpoint->rank);
    return false;
}

/* It is complete, until the access finds otherwise. */
static struct request *make_request(const struct member *member)
{
    struct span nothing = span_phantom(0);
    struct request *request =
        request_create(SEND_STANDARD, member->endpoint, &nothing, MPI_PROC_NULL, 0);
    request->status = EMPTY_STATUS;
    request->state = REQUEST_COMPLETE;
    return request;
}

int call_access(struct call *call, struct member *member, int target, int64_t displacement,
                struct access *access, struct request **request)
{
    bool is_sent = target != MPI_PROC_NULL;
    if (is_sent &&
        !(check_sizes(call, access) && (!access->op || check_accumulation(call, access)) &&
          check_reachable(call, member, target)))
        return call->error;
    is_sent = is_sent && span_bytes(&access->target) > 0;
    if (is_sent &&
        !check_place(call, &member->window->members[target], displacement, &access->target))
        return call->error;
    if (!access->op)
        access->op = op_predefined(MPI_REPLACE);
    if (request)
        *request = make_request(member);
    if (is_sent)
        window_access(member, target, access, request ? *request : NULL);
    return MPI_SUCCESS;
}

static bool is_comparable(const struct datatype *type)
{
    enum arithmetic kind = type->arithmetic;
    return (kind >= ARITHMETIC_INT8 && kind <= ARITHMETIC_UINT64) ||
           (kind >= ARITHMETIC_BOOL && kind <= ARITHMETIC_BYTE);
}

int call_atomic(struct call *call, struct member *member, int target, int64_t displacement,
                struct access *access)
{
    const struct datatype *type = access->result.type;
    if (!type_is_permanent(type))
        return call_fail(call, MPI_ERR_TYPE, "datatype is not predefined");
    if (access->expected && !(type->basic && is_comparable(type->basic)))
        return call_fail(call, MPI_ERR_TYPE, "datatype is not an integer, a logical or a byte");
    access->target = (struct span){.count = 1, .type = type};
    return call_access(call, member, target, displacement, access, NULL);
}
