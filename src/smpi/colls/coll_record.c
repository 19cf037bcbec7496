#include "smpi/colls/coll_record.h"

#include "smpi/colls/as_action.h"
#include "smpi/colls/facts.h"
#include "smpi/core/record.h"

static int64_t bytes_in(const struct blocks *blocks)
{
    if (!blocks->counts)
        return blocks->span.type ? span_bytes(&blocks->span) : 0;
    int64_t bytes = 0;
    for (int block = 0; block < blocks->number; block++)
        bytes += block_bytes(blocks, block);
    return bytes;
}

static void add_volumes(struct collective_part *part, const struct collective *collective)
{
    part->sent = bytes_in(&collective->args.send);
    part->received = bytes_in(&collective->args.receive);
    if (collective->operation == COLL_BCAST && collective->endpoint->rank == part->root) {
        part->sent = part->received;
        part->received = 0;
    }
}

struct collective_part *stream_join(const struct collective *collective, const struct coll *coll,
                                    const struct algorithm *algorithm)
{
    const struct endpoint *endpoint = collective->endpoint;
    struct world *world = endpoint->comm->world;
    struct stream *stream = world->stream;
    struct collective_part *part = arena_allocate(&stream->arena, sizeof *part);
    *part = (struct collective_part){
        .rank = endpoint->owner->process.index,
        .operation =
            collective->operation >= 0 ? operation_name(collective->operation) : "neighbor",
        .algorithm = algorithm->name,
        .size = endpoint->comm->size,
        .root = collective->args.root,
        .is_first = endpoint->rank == 0,
        .is_background = world->sim.running != &endpoint->owner->actor,
        .from = world->sim.now,
    };
    if (part->is_first && !collective->given)
        part->bytes =
            facts_of(coll, collective->operation, &collective->args, false).figures[FIGURE_BYTES];
    if (!stream->wants_posts)
        return part;
    part->team = stream_team(stream, endpoint->comm->group);
    add_volumes(part, collective);
    struct action action;
    action_lists lists = {0};
    part->action = collective_to_action(collective, &action, &lists) ? &action : NULL;
    STREAM_TELL(stream, joined, part);
    part->action = NULL;
    vector_free(&lists);
    return part;
}

void stream_leave(struct collective_part *part, struct world *world)
{
    STREAM_TELL(world->stream, left, part);
    arena_free(&world->stream->arena, part, sizeof *part);
}
