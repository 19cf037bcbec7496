#include "smpi/api/replay.h"

#include "report/trace/recording.h"
#include "smpi/api/call.h"
#include "smpi/colls/as_action.h"
#include "smpi/core/message.h"
#include "smpi/core/poll.h"
#include "smpi/core/probe.h"

/* A request for which the trace has not waited yet. */
struct outstanding {
    struct list_node among_all, among_alike;
    struct request *request;
    uint64_t key;
};

struct player {
    struct rank *rank;
    struct endpoint *endpoint;
    struct list_node *outstanding;
    struct map alike; /* lists of them, by the words with which a wait names them */
    action_lists lists, starts;
};

static int peer_of(int peer)
{
    return peer == ACTION_ANY_SOURCE ? MPI_ANY_SOURCE
           : peer == ACTION_NOBODY   ? MPI_PROC_NULL
                                     : peer;
}

static int tag_of(const struct action *action)
{
    return action->tag == ACTION_ANY_TAG ? MPI_ANY_TAG : action->tag;
}

static struct span data_of(const struct action *action, enum action_side side)
{
    return span_phantom(action->counts[side] * action_type_size(action->types[side]));
}

static uint64_t key_of(int source, int target, int tag)
{
    int words[] = {source, target, tag};
    return map_key_of_bytes(words, sizeof words);
}

static void keep(struct player *player, struct request *request, uint64_t key)
{
    struct outstanding *kept = arena_allocate(&player->rank->world->arena, sizeof *kept);
    *kept = (struct outstanding){.request = request, key};
    struct list_node *alike = map_get(&player->alike, key);
    list_append(&alike, &kept->among_alike);
    map_set(&player->alike, key, alike);
    list_append(&player->outstanding, &kept->among_all);
}

static void drop(struct player *player, struct outstanding *kept)
{
    struct list_node *alike = map_get(&player->alike, kept->key);
    list_remove(&alike, &kept->among_alike);
    map_set(&player->alike, kept->key, alike);
    list_remove(&player->outstanding, &kept->among_all);
    request_free(kept->request);
    arena_free(&player->rank->world->arena, kept, sizeof *kept);
}

/* As under SimGrid, one that is gone was found complete by a test. */
static void wait_or_test(struct player *player, const struct action *action)
{
    struct list_node *oldest =
        map_get(&player->alike, key_of(action->source, action->target, action->tag));
    if (!oldest)
        return;
    struct outstanding *kept = CONTAINER_OF(oldest, struct outstanding, among_alike);
    if (action->kind == ACTION_TEST) {
        poll_begin(player->rank, POLL_TEST);
        bool is_complete = kept->request->state == REQUEST_COMPLETE;
        poll_end(player->rank, POLL_TEST, is_complete, INFINITY);
        if (!is_complete)
            return;
    }
    request_wait(kept->request);
    drop(player, kept);
}

/* At the end, a receive that nothing has matched is left alone. */
static void wait_for_all(struct player *player, bool is_end)
{
    VECTOR(struct request *) requests = {0};
    for (struct list_node *node = player->outstanding; node;
         node = list_next(player->outstanding, node)) {
        struct request *request = CONTAINER_OF(node, struct outstanding, among_all)->request;
        if (!is_end || !request->is_queued)
            vector_push(&requests, request);
    }
    request_wait_all(requests.items, requests.count, player->rank->world);
    vector_free(&requests);
    while (player->outstanding)
        drop(player, CONTAINER_OF(player->outstanding, struct outstanding, among_all));
}

static void post(struct player *player, const struct action *action)
{
    static const enum request_kind kinds[] = {REQUEST_RECEIVE, SEND_STANDARD, SEND_SYNCHRONOUS,
                                              SEND_BUFFERED};
    bool is_blocking = action->kind < ACTION_IRECV;
    enum request_kind kind = kinds[action->kind - (is_blocking ? ACTION_RECV : ACTION_IRECV)];
    bool receives = kind == REQUEST_RECEIVE;
    int me = player->endpoint->rank;
    int peer = peer_of(receives ? action->source : action->target);
    struct span data = data_of(action, receives ? RECEIVED : SENT);
    if (action->counts[RECEIVED] < 0 && peer != MPI_PROC_NULL) {
        probe_until_found(player->endpoint, peer, tag_of(action));
        data = span_phantom(INT64_MAX);
    }
    struct request *request = request_create(kind, player->endpoint, &data, peer, tag_of(action));
    request_start(request, is_blocking ? BLOCKING : NONBLOCKING);
    if (kind == SEND_BUFFERED) {
        request_free(request);
    } else if (is_blocking) {
        request_wait(request);
        request_free(request);
    } else {
        keep(player, request,
             key_of(receives ? action->source : me, receives ? me : action->target, action->tag));
    }
}

static void communicate(struct player *player, const struct action *action)
{
    if (action->kind == ACTION_INIT) {
        actor_sleep(&player->rank->actor, player->rank->world->config->init_cost);
    } else if (action->kind >= ACTION_RECV && action->kind <= ACTION_IBSEND) {
        post(player, action);
    } else if (action->kind == ACTION_WAIT || action->kind == ACTION_TEST) {
        wait_or_test(player, action);
    } else if (action->kind == ACTION_WAITALL) {
        wait_for_all(player, false);
    } else if (action->kind == ACTION_SENDRECV) {
        struct span out = data_of(action, SENT);
        struct span in = data_of(action, RECEIVED);
        message_exchange(player->endpoint, CHANNEL_PROGRAM, &out, peer_of(action->target), 0, &in,
                         peer_of(action->source), 0);
    } else if (action->kind >= ACTION_BARRIER) {
        struct collective call = collective_of_action(action, player->endpoint, &player->starts);
        collective_call(&call);
    }
}

static void enter(struct rank *rank, const char *call)
{
    rank->call_name = call;
    record_entry(rank, call, NULL);
    rank_settle(rank);
}

static void play(struct player *player, const struct action *action)
{
    struct rank *rank = player->rank;
    if (action_call(action->kind)) {
        enter(rank, action_call(action->kind));
        communicate(player, action);
        rank->call_name = NULL;
    }
    /* A reduction's flops come after its messages. */
    if (action->kind == ACTION_SLEEP) {
        record_entry(rank, "sleep", NULL);
        rank_sleep(rank, action->amount);
    } else {
        rank_owe_flops(rank, action->amount);
    }
    if (rank->cpu && rank->owed_work > 0) /* it computes among the ranks that compute now */
        rank_settle(rank);
}

bool replay_prepare(struct job *job, struct config *config, const char *directory,
                    struct diag *diag)
{
    job->recording = memory_zeroed(1, sizeof *job->recording);
    if (!recording_load(job->recording, config->replay, directory, config->ranks, diag))
        return false;
    char ranks[16];
    snprintf(ranks, sizeof ranks, "%d", job->recording->ranks);
    config->is_given[OPTION_ranks] = true;
    return config_set(config, "smpi/np", ranks, diag);
}

int smpi_replay_rank(void)
{
    struct rank *rank = call_begin_query("smpi_replay_rank").rank;
    struct recording *recording = job_of(rank)->recording;
    if (!recording)
        rank_fail(rank, EXIT_BAD_INPUT, "has no trace to replay\n  hint: smpirun -replay FILE");
    struct player player = {rank, comm_world(rank)};
    rank->stage = RANK_ACTIVE;
    struct action action;
    while (action_fetch(&recording->spool, rank->process.index, recording->ranks, &action,
                        &player.lists))
        if (action.kind != ACTION_FINALIZE)
            play(&player, &action);
    if (recording->spool.error)
        rank_fail(rank, EXIT_RUN_FAILED, "cannot read its actions back: %s",
                  strerror(recording->spool.error));
    enter(rank, action_call(ACTION_FINALIZE));
    wait_for_all(&player, true);
    while (rank->abandoned_sends > 0)
        rank_listen(rank, INFINITY);
    rank->stage = rank->init_stage = RANK_FINALIZED;
    rank->call_name = NULL;
    map_destroy(&player.alike);
    vector_free(&player.lists);
    vector_free(&player.starts);
    process_make_resident(&rank->process);
    return 0;
}
