#include "smpi/api/diagnosis/agreement.h"

#include "base/text.h"
#include "smpi/api/diagnosis/wording.h"
#include "smpi/api/errors.h"

enum { NO_SIZE = -1 };

static int64_t bytes_of_block(const struct blocks *row)
{
    return row->step * row->span.type->size;
}

/* What every member must give alike. `own` is the size of the block that the rank gives itself. */
static inline int64_t common_bytes(enum coll_operation operation, const struct coll_args *args,
                                   bool is_root, int64_t *own)
{
    switch (operation) {
    case COLL_BCAST:
        return span_bytes(&args->receive.span);
    case COLL_ALLREDUCE:
    case COLL_EXSCAN:
    case COLL_REDUCE:
    case COLL_REDUCE_SCATTER:
    case COLL_SCAN:
        return span_bytes(&args->send.span);
    case COLL_ALLTOALL:
        if (!args->in_place)
            *own = bytes_of_block(&args->send);
        return bytes_of_block(&args->receive);
    case COLL_GATHER:
    case COLL_ALLGATHER:
        if (operation == COLL_GATHER && !is_root)
            return span_bytes(&args->send.span);
        if (!args->in_place)
            *own = span_bytes(&args->send.span);
        return bytes_of_block(&args->receive);
    case COLL_SCATTER:
        if (!is_root)
            return span_bytes(&args->receive.span);
        if (!args->in_place)
            *own = span_bytes(&args->receive.span);
        return bytes_of_block(&args->send);
    default:
        return NO_SIZE;
    }
}

/* A program that handles errors itself gets those that a real library would find. */
static bool stops_at_errors(const struct call *call)
{
    return errhandler_is_fatal(errhandler_or_default(call->rank, call->endpoint->errhandler));
}

RARELY_CALLED static void refuse(struct call *call, const struct meeting *meeting,
                                 struct call_terms ours)
{
    struct call_terms theirs = meeting->terms;
    if (ours.form != theirs.form)
        meeting_refuse(meeting, call->rank, "makes another collective call than", "");
    if (ours.reduction != theirs.reduction)
        meeting_refuse(meeting, call->rank,
                       text_format("reduces with %s, unlike", op_kind_name(ours.reduction)),
                       text_format(" with %s", op_kind_name(theirs.reduction)));
    if (stops_at_errors(call))
        meeting_refuse(meeting, call->rank,
                       text_format("gives a size of %ld bytes, unlike", ours.bytes),
                       text_format(" with %ld bytes", theirs.bytes));
    if (meeting->operation == COLL_BCAST)
        map_set(&call->endpoint->comm->disputed, (uint64_t)meeting->tag, call->endpoint->comm);
}

RARELY_CALLED static void analyse(struct endpoint *endpoint, enum call_form form,
                                  enum coll_operation operation, const struct coll_args *args,
                                  int64_t bytes)
{
    bool is_root = endpoint->rank == args->root;
    bool is_sent = args->op || (operation == COLL_GATHER && !is_root) ||
                   (operation == COLL_SCATTER && is_root);
    analysis_note_collective(endpoint, operation, args,
                             is_sent ? args->send.span.type : args->receive.span.type, bytes,
                             form != FORM_BLOCKING);
}

inline void check_agreement(struct call *call, enum call_form form, enum coll_operation operation,
                            const struct coll_args *args)
{
    if (!HAS_CHECKS)
        return;
    struct meeting *meeting = call->endpoint->next_meeting;
    int64_t own = NO_SIZE;
    struct call_terms terms = {
        common_bytes(operation, args, call->endpoint->rank == args->root, &own),
        args->op ? (int)args->op->kind : OP_USER, (int)form};
    if (UNLIKELY(own != NO_SIZE && own != terms.bytes) && stops_at_errors(call))
        rank_fail(call->rank, EXIT_RUN_FAILED,
                  "sends and receives blocks of different sizes: %ld and %ld bytes",
                  operation == COLL_SCATTER ? terms.bytes : own,
                  operation == COLL_SCATTER ? own : terms.bytes);
    if (meeting->joined == 0)
        meeting->terms = terms;
    else if (UNLIKELY(memcmp(&terms, &meeting->terms, sizeof terms) != 0) &&
             meeting->operation == (int)operation && meeting->root == args->root)
        refuse(call, meeting, terms);
    if (world_is_inspected(call->rank->world))
        analyse(call->endpoint, form, operation, args, terms.bytes);
}
