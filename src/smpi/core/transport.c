#include "smpi/core/transport.h"

#include "smpi/core/record.h"

RARELY_CALLED static _Noreturn void fail_for_lack_of_route(struct rank *from, const struct rank *to)
{
    rank_fail(from, EXIT_BAD_INPUT, "has no route to rank %d on %s: %s", to->process.index,
              rank_host_name(to).text, from->world->paths.routing.problem);
}

static struct parties parties_of(const struct rank *from, const struct rank *to)
{
    return (struct parties){from->host, to->host, from->process.index, to->process.index};
}

static inline struct path *find_path(const struct endpoint *from, const struct endpoint *to)
{
    struct path *path = paths_find(&from->comm->world->paths, from->host, to->host);
    if (UNLIKELY(!path))
        fail_for_lack_of_route(from->owner, to->owner);
    return path;
}

static inline struct path *path_for(const struct endpoint *from, const struct endpoint *to,
                                    int64_t payload)
{
    struct path *path = find_path(from, to);
    if (UNLIKELY(from->comm->world->stream))
        stream_transfer(from->owner, to->owner, payload, path);
    return path;
}

void transport_send(const struct endpoint *from, const struct endpoint *to, int64_t payload,
                    void (*on_end)(void *subject), void *subject)
{
    struct path *path = path_for(from, to, payload);
    struct world *world = from->comm->world;
    world->activity++;
    transport_carry(world, path, parties_of(from->owner, to->owner),
                    (double)(payload + ENVELOPE_BYTES), 0, on_end, subject);
}

double transport_envelope_delay(const struct endpoint *from, const struct endpoint *to)
{
    struct path *path = find_path(from, to);
    const struct world *world = from->comm->world;
    double delay = UNLIKELY(world->conditions.live)
                       ? live_delay(world->conditions.live, path,
                                    parties_of(from->owner, to->owner), ENVELOPE_BYTES)
                       : network_delay(&world->network, path, ENVELOPE_BYTES);
    path_unref(path);
    return delay;
}

/* A small message in the line between two ranks. The world maps each such pair to its last one. */
struct turn {
    struct turn *next;
    struct world *world;
    struct path *path;
    uint64_t pair;
    double bytes, sent_at;
    void (*on_end)(void *subject);
    void *subject;
};

static void end_turn(void *subject);

static void take_turn(struct turn *turn)
{
    struct world *world = turn->world;
    transport_carry(
        world, turn->path,
        parties_of(&world->ranks[turn->pair >> 32], &world->ranks[(uint32_t)turn->pair]),
        turn->bytes, world->sim.now - turn->sent_at, end_turn, turn);
}

static void end_turn(void *subject)
{
    struct turn *turn = subject;
    if (turn->next)
        take_turn(turn->next);
    else
        map_set(&turn->world->last_turns, turn->pair, NULL);
    turn->on_end(turn->subject);
    arena_free(&turn->world->arena, turn, sizeof *turn);
}

void transport_send_small(const struct endpoint *from, const struct endpoint *to, int64_t payload,
                          void (*on_end)(void *subject), void *subject)
{
    struct world *world = from->comm->world;
    if (!world->config->eager_in_turn) {
        transport_send(from, to, payload, on_end, subject);
        return;
    }
    uint64_t pair =
        (uint64_t)(from->owner - world->ranks) << 32 | (uint64_t)(to->owner - world->ranks);
    struct turn *turn = arena_allocate(&world->arena, sizeof *turn);
    *turn = (struct turn){NULL,
                          world,
                          path_for(from, to, payload),
                          pair,
                          (double)(payload + ENVELOPE_BYTES),
                          world->sim.now,
                          on_end,
                          subject};
    struct turn *last = map_set(&world->last_turns, pair, turn);
    if (last)
        last->next = turn;
    else
        take_turn(turn);
}
