#include "smpi/colls/coll.h"

#include "smpi/core/message.h"

static struct arena *arena_of(const struct coll_call *call)
{
    return &call->endpoint->comm->world->arena;
}

static int comm_rank(const struct coll *coll, int peer)
{
    return coll->members && peer != MPI_PROC_NULL ? coll->members[peer] : peer;
}

static void note_error(struct coll *coll, int error)
{
    if (error != MPI_SUCCESS)
        coll->call->error = error;
}

void coll_send(struct coll *coll, int peer, struct span data)
{
    message_send(coll->call->endpoint, CHANNEL_COLLECTIVE, &data, comm_rank(coll, peer),
                 coll->call->tag, SEND_STANDARD);
}

void coll_receive(struct coll *coll, int peer, struct span data)
{
    note_error(coll, message_receive(coll->call->endpoint, CHANNEL_COLLECTIVE, &data,
                                     comm_rank(coll, peer), coll->call->tag)
                         .error);
}

void coll_exchange(struct coll *coll, int target, struct span out, int source, struct span in)
{
    int tag = coll->call->tag;
    note_error(coll,
               message_exchange(coll->call->endpoint, CHANNEL_COLLECTIVE, &out,
                                comm_rank(coll, target), tag, &in, comm_rank(coll, source), tag)
                   .error);
}

static void post(struct coll *coll, enum request_kind kind, int peer, const struct span *data)
{
    struct coll_call *call = coll->call;
    struct request *request = arena_allocate(arena_of(call), sizeof *request);
    request_init(request, kind, call->endpoint, CHANNEL_COLLECTIVE, data, comm_rank(coll, peer),
                 call->tag);
    request_start(request, LENDING);
    if (kind != REQUEST_RECEIVE && request->state == REQUEST_COMPLETE && !request->message) {
        arena_free(arena_of(call), request, sizeof *request);
        return;
    }
    if (call->posted_count == call->posted_room) {
        call->posted_room = 4 * call->posted_room + 6;
        struct request **larger = coll_allocate(coll, call->posted_room * sizeof(struct request *));
        for (size_t i = 0; i < call->posted_count; i++)
            larger[i] = call->posted[i];
        call->posted = larger;
    }
    call->posted[call->posted_count++] = request;
}

void coll_post_send(struct coll *coll, int peer, struct span data)
{
    post(coll, SEND_STANDARD, peer, &data);
}

void coll_post_receive(struct coll *coll, int peer, struct span data)
{
    post(coll, REQUEST_RECEIVE, peer, &data);
}

void coll_wait(struct coll *coll)
{
    struct coll_call *call = coll->call;
    request_wait_all(call->posted, call->posted_count, call->endpoint->comm->world);
    while (call->posted_count > 0) {
        struct request *request = call->posted[--call->posted_count];
        note_error(coll, request->status.error);
        if (request->kind != REQUEST_RECEIVE)
            request_reclaim(request);
        arena_free(arena_of(call), request, sizeof *request);
    }
}

void coll_copy(struct coll *coll, struct span to, struct span from)
{
    if (span_bytes(&from) > span_bytes(&to))
        note_error(coll, MPI_ERR_TRUNCATE);
    if (to.address != from.address || to.type != from.type)
        span_copy(&to, &from, min_int64(span_bytes(&to), span_bytes(&from)));
}

void coll_hand_over(struct coll *coll, int from, struct span out, int to, struct span in)
{
    if (coll->rank == from && from == to)
        coll_copy(coll, in, out);
    else if (coll->rank == from)
        coll_send(coll, to, out);
    else if (coll->rank == to)
        coll_receive(coll, from, in);
}

void coll_combine(struct coll *coll, const struct op *op, struct span mine, struct span theirs,
                  bool theirs_come_first)
{
    /* Even with a commutative operation, two ranks that combine the same pair must get the same
     * bits: the maximum of 0 and -0, or of a NaN, depends on the order. */
    if (theirs_come_first || op->kind == OP_SUM) {
        op_apply(op, &theirs, &mine);
    } else {
        op_apply(op, &mine, &theirs);
        coll_copy(coll, mine, theirs);
    }
}

void *coll_allocate(struct coll *coll, size_t bytes)
{
    return arena_list_add(arena_of(coll->call), &coll->call->scratch, bytes);
}

struct span coll_scratch(struct coll *coll, struct span like, int64_t count)
{
    struct span scratch = {NULL, count, like.type, NULL};
    if (span_bytes(&scratch) == 0 || like.type->is_phantom)
        return scratch;
    /* A user's function may assign whole elements, padding included, and expects their
     * alignment. */
    struct footprint footprint = span_footprint(&scratch);
    int64_t low = min_int64(footprint.low, like.type->lb) & -(int64_t) _Alignof(max_align_t);
    int64_t high = max_int64(footprint.high, like.type->lb + count * like.type->extent);
    scratch.address = displaced(coll_allocate(coll, (size_t)(high - low)), -low);
    return scratch;
}

struct span coll_scratch_copy(struct coll *coll, struct span original)
{
    struct span copy = coll_scratch(coll, original, original.count);
    coll_copy(coll, copy, original);
    return copy;
}

struct span coll_scratch_bytes(struct coll *coll, struct span like, int64_t bytes)
{
    return like.type->is_phantom ? span_phantom(bytes)
                                 : span_of_bytes(coll_allocate(coll, (size_t)bytes), bytes);
}

void coll_call_end(struct coll_call *call)
{
    arena_list_free(arena_of(call), call->scratch);
}

struct blocks coll_stage(struct coll *coll, const struct blocks *blocks, int first)
{
    if (!blocks->starts) {
        int64_t bytes = block_bytes(blocks, 0);
        return row_cut(coll_scratch_bytes(coll, blocks->span, bytes * coll->size), coll->size,
                       bytes);
    }
    int64_t *starts = coll_allocate(coll, ((size_t)coll->size + 1) * sizeof *starts);
    starts[0] = 0;
    for (int i = 0; i < coll->size; i++)
        starts[i + 1] = starts[i] + block_bytes(blocks, wrapped(coll, first + i));
    return (struct blocks){coll_scratch_bytes(coll, blocks->span, starts[coll->size]), coll->size,
                           .starts = starts};
}

static void copy_all(struct coll *coll, const struct blocks *stage, const struct blocks *blocks,
                     int first, bool packing)
{
    for (int done = 0; done < coll->size;) {
        int block = wrapped(coll, first + done);
        int run = blocks->counts ? 1 : (int)min_int64(coll->size - block, coll->size - done);
        struct span staged = row_range(stage, done, done + run);
        struct span original =
            blocks->counts ? block_at(blocks, block) : row_range(blocks, block, block + run);
        coll_copy(coll, packing ? staged : original, packing ? original : staged);
        done += run;
    }
}

void coll_pack_all(struct coll *coll, const struct blocks *stage, const struct blocks *blocks,
                   int first)
{
    copy_all(coll, stage, blocks, first, true);
}

void coll_unpack_all(struct coll *coll, const struct blocks *stage, const struct blocks *blocks,
                     int first)
{
    copy_all(coll, stage, blocks, first, false);
}
