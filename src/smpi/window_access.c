#include "smpi/window_access.h"

#include "smpi/core/message.h"
#include "smpi/core/poll.h"
#include "smpi/core/timing.h"
#include "smpi/core/transport.h"

/* Room for a value and for the one that it is compared with. */
enum { LONGEST_VALUE_BYTES = 32, SHORT_BYTES = 2 * LONGEST_VALUE_BYTES };

/* An access or a notice, from its start until its origin has nothing more to wait for. */
struct transit {
    struct list_node node;
    struct access_line *line;
    struct access access;
    void (*effect)(struct access_line *line); /* of a notice */
    struct request *request;
    bool has_arrived, holds_buffers, has_copy, is_conditional;
    char short_copy[SHORT_BYTES];
};

static struct world *world_of(const struct member *member)
{
    return member->endpoint->comm->world;
}

static uint64_t key_of(const struct member *origin, int target)
{
    return (uint64_t)origin->endpoint->rank << 32 | (uint32_t)target;
}

struct access_line *line_find(const struct member *origin, int target)
{
    return map_get(&origin->window->lines, key_of(origin, target));
}

static void take_receipt(struct event *receipt);

struct access_line *line_open(struct member *origin, int target)
{
    struct access_line *line = line_find(origin, target);
    if (!line) {
        line = arena_allocate(&world_of(origin)->arena, sizeof *line);
        *line = (struct access_line){origin, &origin->window->members[target],
                                     .receipt.fire = take_receipt};
        map_set(&origin->window->lines, key_of(origin, target), line);
    }
    return line;
}

void line_tidy(struct access_line *line)
{
    if (line->incomplete[COMPLETION_REMOTE] > 0 || line->right != RIGHT_NONE || line->posts > 0)
        return;
    map_set(&line->origin->window->lines, key_of(line->origin, line->target->endpoint->rank), NULL);
    arena_free(&world_of(line->origin)->arena, line, sizeof *line);
}

/* Only posts that no start has used can be left. */
void window_drop_lines(struct window *window)
{
    const struct map *lines = &window->lines;
    for (size_t i = 0; lines->count > 0 && i < (size_t)1 << lines->slot_bits; i++)
        if (lines->slots[i].value)
            arena_free(&window->comm->world->arena, lines->slots[i].value,
                       sizeof(struct access_line));
    map_destroy(&window->lines);
}

static void add_incomplete(struct access_line *line, enum completion completion)
{
    line->incomplete[completion]++;
    line->origin->incomplete[completion]++;
    record_busy(line->origin->endpoint->owner);
}

static void complete(struct access_line *line, enum completion completion)
{
    line->origin->incomplete[completion]--;
    record_idle(line->origin->endpoint->owner);
    if (--line->incomplete[completion] == 0)
        rank_notify(line->origin->endpoint->owner);
}

static void accept_receipt(struct event *receipt)
{
    struct access_line *line = CONTAINER_OF(receipt, struct access_line, receipt);
    complete(line, COMPLETION_REMOTE);
    line_tidy(line);
}

static void take_receipt(struct event *receipt)
{
    struct sim_watcher *watcher =
        world_of(CONTAINER_OF(receipt, struct access_line, receipt)->origin)->sim.watcher;
    if (UNLIKELY(watcher))
        watcher->signalled(watcher, receipt, accept_receipt);
    else
        accept_receipt(receipt);
}

static void send_receipt(struct access_line *line)
{
    struct sim *sim = &world_of(line->origin)->sim;
    if (line->receipt.state == EVENT_IDLE)
        add_incomplete(line, COMPLETION_REMOTE);
    double delay = transport_envelope_delay(line->target->endpoint, line->origin->endpoint);
    if (UNLIKELY(sim->watcher))
        sim->watcher->signalling(sim->watcher, &line->receipt);
    event_schedule(&sim->events, &line->receipt, sim->now + max_double(delay, sim->precision));
}

static int64_t bytes_if_any(const struct span *span)
{
    return span->type ? span_bytes(span) : 0;
}

/* The first bytes of a span as an array of its basic type: itself if it is one, or else a copy,
 * which is also stored in *copy. */
static struct span as_array(const struct span *span, const struct datatype *basic, int64_t bytes,
                            void **copy)
{
    int64_t count = bytes / basic->size;
    if (span->type == basic || (span->type->is_dense && basic->is_dense))
        return (struct span){displaced(span->address, span->type->true_lb), count, basic,
                             span->owner};
    *copy = memory_allocate((size_t)(count * basic->extent));
    struct span array = {*copy, count, basic, NULL};
    span_copy(&array, span, bytes);
    return array;
}

static void accumulate(const struct access *access, int64_t bytes)
{
    if (span_is_meaningless(&access->data) || span_is_meaningless(&access->target))
        return;
    const struct datatype *basic = access->target.type->basic;
    void *data_copy = NULL;
    void *target_copy = NULL;
    struct span data = as_array(&access->data, basic, bytes, &data_copy);
    struct span target = as_array(&access->target, basic, bytes, &target_copy);
    op_apply(access->op, &data, &target);
    if (target_copy)
        span_copy(&access->target, &target, bytes);
    memory_free(data_copy);
    memory_free(target_copy);
}

static bool finds_expected(const struct transit *transit, int64_t bytes)
{
    char found[LONGEST_VALUE_BYTES];
    span_pack(&transit->access.target, 0, bytes, found);
    return memcmp(found, transit->short_copy + bytes, (size_t)bytes) == 0;
}

/* Returns whether it has written to the window. */
static bool apply(const struct transit *transit)
{
    const struct access *access = &transit->access;
    if (access->result.type)
        span_copy(&access->result, &access->target, span_bytes(&access->target));
    int64_t bytes = bytes_if_any(&access->data);
    if (bytes == 0 || (transit->is_conditional && !finds_expected(transit, bytes)))
        return false;
    if (access->op->kind == OP_REPLACE)
        span_copy(&access->target, &access->data, bytes);
    else
        accumulate(access, bytes);
    return true;
}

static void each_type(const struct access *access, void (*action)(const struct datatype *type))
{
    const struct datatype *types[] = {access->data.type, access->result.type, access->target.type};
    for (size_t i = 0; i < LENGTH(types); i++)
        if (types[i])
            action(types[i]);
}

/* Leaves the line to be tidied. */
static void finish(struct transit *transit)
{
    struct access_line *line = transit->line;
    struct arena *arena = &world_of(line->origin)->arena;
    if (transit->holds_buffers)
        complete(line, COMPLETION_LOCAL);
    complete(line, COMPLETION_REMOTE);
    if (transit->request)
        request_complete(transit->request);
    if (transit->has_copy)
        arena_free(arena, transit->access.data.address, (size_t)transit->access.data.count);
    each_type(&transit->access, datatype_unref);
    arena_free(arena, transit, sizeof *transit);
}

static void take_reply(void *subject)
{
    struct access_line *line = ((struct transit *)subject)->line;
    finish(subject);
    line_tidy(line);
}

/* The memory of a rank that has left MPI may be gone. */
static bool are_both_there(const struct access_line *line)
{
    return line->origin->endpoint->owner->stage < RANK_FINALIZED &&
           line->target->endpoint->owner->stage < RANK_FINALIZED;
}

static void serve(struct transit *transit)
{
    struct access_line *line = transit->line;
    if (transit->effect)
        transit->effect(line);
    else if (are_both_there(line) && apply(transit))
        rank_notify(line->target->endpoint->owner); /* it may be spinning on that memory */
    if (transit->access.result.type) {
        transport_send_small(line->target->endpoint, line->origin->endpoint,
                             span_bytes(&transit->access.target), take_reply, transit);
        return;
    }
    if (!line->transits) /* or else the answer to a later one serves */
        send_receipt(line);
    finish(transit);
}

static struct transit *first_transit(const struct access_line *line)
{
    return line->transits ? CONTAINER_OF(line->transits, struct transit, node) : NULL;
}

static void arrive(void *subject)
{
    struct transit *transit = subject;
    struct access_line *line = transit->line;
    transit->has_arrived = true;
    while ((transit = first_transit(line)) && transit->has_arrived) {
        list_remove(&line->transits, &transit->node);
        serve(transit);
    }
}

static void depart(struct access_line *line, struct transit *transit, int64_t bytes)
{
    transit->line = line;
    list_append(&line->transits, &transit->node);
    add_incomplete(line, COMPLETION_REMOTE);
    if (transit->holds_buffers)
        add_incomplete(line, COMPLETION_LOCAL);
    transport_send_small(line->origin->endpoint, line->target->endpoint, bytes, arrive, transit);
}

void line_notify(struct access_line *line, void (*effect)(struct access_line *line))
{
    if (line->origin == line->target) {
        effect(line);
        return;
    }
    struct transit *transit = arena_allocate(&world_of(line->origin)->arena, sizeof *transit);
    *transit = (struct transit){.effect = effect};
    depart(line, transit, 0);
}

/* Takes the data out of the origin's buffer if they are fewer than `copied_below` bytes, and always
 * if they are short. */
static void load(struct transit *transit, const struct access *access, struct arena *arena,
                 double copied_below)
{
    int64_t bytes = bytes_if_any(&access->data);
    bool is_short = bytes <= SHORT_BYTES;
    bool is_detached = is_short || (double)bytes < copied_below;
    bool has_copy = !is_short && is_detached && !span_is_meaningless(&access->data);
    *transit = (struct transit){.access = *access,
                                .holds_buffers = access->result.type || !is_detached,
                                .has_copy = has_copy,
                                .is_conditional = access->expected};
    if (is_short || has_copy) {
        void *copy = is_short ? transit->short_copy : arena_allocate(arena, (size_t)bytes);
        transit->access.data = span_of_bytes(copy, bytes);
        span_copy(&transit->access.data, &access->data, bytes);
    }
    if (access->expected)
        span_pack(access->expected, 0, bytes, transit->short_copy + bytes);
}

static void access_own_memory(struct member *member, const struct access *access)
{
    struct transit transit;
    poll_catch_up(member->endpoint->owner);
    load(&transit, access, &world_of(member)->arena, 0);
    window_owe_local_call(member, apply(&transit));
}

void window_access(struct member *origin, int target, const struct access *access,
                   struct request *request)
{
    if (target == origin->endpoint->rank) {
        access_own_memory(origin, access);
        return;
    }
    struct rank *rank = origin->endpoint->owner;
    struct world *world = rank->world;
    int64_t bytes = bytes_if_any(&access->data) * (access->expected ? 2 : 1);
    rank_settle(rank);
    if (UNLIKELY(world->has_overheads))
        rank_pay_overhead(rank, rank_overhead(rank, OVERHEAD_ISEND, bytes));

    struct transit *transit = arena_allocate(&world->arena, sizeof *transit);
    load(transit, access, &world->arena, world->config->detached_below);
    each_type(&transit->access, datatype_ref);
    if (request && transit->holds_buffers) {
        request->state = REQUEST_PENDING;
        transit->request = request;
    }
    depart(line_open(origin, target), transit, bytes);
}

bool window_await(struct member *origin, int target, enum completion completion)
{
    bool has_waited = false;
    for (const struct access_line *line;
         (line = line_find(origin, target)) && line->incomplete[completion]; has_waited = true)
        rank_listen(origin->endpoint->owner, INFINITY);
    return has_waited;
}

bool window_await_all(struct member *origin, enum completion completion)
{
    bool has_waited = origin->incomplete[completion] > 0;
    while (origin->incomplete[completion] > 0)
        rank_listen(origin->endpoint->owner, INFINITY);
    return has_waited;
}

void window_owe_local_call(const struct member *member, bool has_progressed)
{
    /* Nothing tells of a plain store to shared memory. So that a spinning rank sees it soon, it
     * never owes more than this fraction of its wait so far. */
    enum { PARTS_OF_WAIT = 64 };
    struct rank *rank = member->endpoint->owner;
    double cost = max_double(rank->world->config->window_call_cost, rank->world->sim.precision);
    poll_owe(rank, cost, has_progressed, INFINITY);
    if (member->window->flavor == MPI_WIN_FLAVOR_SHARED &&
        rank->owed_polls * PARTS_OF_WAIT > cost * rank->idle_polls)
        rank_pay_debts(rank);
}
