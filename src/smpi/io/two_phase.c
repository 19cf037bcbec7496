#include "smpi/io/two_phase.h"

#include "smpi/colls/collective.h"
#include "smpi/comm_create.h"

#include <stdlib.h>

/* A share, and who serves it when. */
struct delivery {
    int64_t round;
    int aggregator, rank;
    struct share share;
    struct delivery *next; /* of the same rank, in a round that is no earlier */
};

/* What an aggregator serves in one round. */
struct file_window {
    struct delivery *deliveries;
    size_t count;
    struct storage_load load;
    struct file_window *next; /* of the same aggregator */
};

struct participant {
    struct file_access *access;
    struct delivery *deliveries;
    struct file_window *windows;
};

struct plan {
    bool has_two_phases;
    int error;
    VECTOR(struct delivery) deliveries;
    VECTOR(struct file_window) windows;
    struct participant members[];
};

/* Finds the range that the accesses span, and whether two phases are called for. */
static bool survey(const struct plan *plan, int size, struct file_range *range)
{
    const struct file_access *first = plan->members[0].access;
    int choice = first->handle->hints.two_phases[first->direction];
    bool interleave = false;
    int64_t previous_end = 0;
    for (int rank = 0; rank < size; rank++) {
        struct file_access *access = plan->members[rank].access;
        if (access->bytes == 0)
            continue;
        if (!view_ascends(&access->view, access->position, access->bytes))
            return false;
        struct share whole = access_share(access, access->position, INT64_MAX);
        interleave |= whole.low < previous_end;
        previous_end = whole.high;
        *range =
            (struct file_range){min_int64(range->low, whole.low),
                                max_int64(range->high, whole.high), range->bytes + whole.bytes};
    }
    return range->bytes > 0 && (choice == HINT_AUTOMATIC ? interleave : choice == HINT_ENABLE);
}

static void cut_into_deliveries(struct plan *plan, int rank, struct file_range range)
{
    const struct rank_file *lead = plan->members[0].access->handle;
    int64_t domain = (range.high - range.low - 1) / lead->hints.aggregators + 1;
    int64_t window = lead->hints.collective_buffer;
    struct file_access *access = plan->members[rank].access;
    for (int64_t done = 0; done < access->bytes;) {
        int64_t offset = view_offset_of(&access->view, access->position + done);
        int64_t in_domain = (offset - range.low) % domain;
        int64_t room = min_int64(window - in_domain % window, domain - in_domain);
        struct share share = access_share(access, access->position + done,
                                          offset + min_int64(room, range.high - offset));
        int aggregator = lead->file->host_leads.items[(offset - range.low) / domain];
        vector_push(&plan->deliveries,
                    (struct delivery){in_domain / window, aggregator, rank, share});
        done += share.bytes;
    }
}

static int by_window(const struct delivery *a, const struct delivery *b)
{
    return a->round != b->round ? compare_int64(a->round, b->round)
                                : compare_int64(a->aggregator, b->aggregator);
}

static int by_window_then_rank(const void *left, const void *right)
{
    const struct delivery *a = left;
    const struct delivery *b = right;
    int order = by_window(a, b);
    return order ? order : compare_int64(a->rank, b->rank);
}

/* Where ranks overlap, the highest wins in every window, as atomic mode requires. */
static void move_window(struct plan *plan, struct file_window *window)
{
    struct share *shares = memory_allocate(window->count * sizeof *shares);
    size_t unmoved = 0;
    for (size_t i = 0; i < window->count; i++)
        shares[i] = window->deliveries[i].share;
    window->load = load_of_range(range_of_shares(shares, window->count), shares->access->direction);
    for (size_t i = 0; i < window->count; i++)
        if (!shares[i].access->has_moved)
            shares[unmoved++] = shares[i];
    if (unmoved > 0 && !plan->error)
        plan->error = shares_move(shares, unmoved);
    memory_free(shares);
}

static void plan_two_phases(struct plan *plan, int size, struct file_range range)
{
    for (int rank = 0; rank < size; rank++)
        cut_into_deliveries(plan, rank, range);
    vector_sort(&plan->deliveries, by_window_then_rank);
    vector_each (delivery, &plan->deliveries) {
        if (plan->windows.count == 0 || by_window(delivery, delivery - 1) != 0)
            vector_push(&plan->windows, (struct file_window){delivery});
        vector_last(&plan->windows).count++;
    }
    vector_each (window, &plan->windows)
        move_window(plan, window);
    for (size_t i = plan->deliveries.count; i-- > 0;) {
        struct delivery *delivery = &plan->deliveries.items[i];
        delivery->next = plan->members[delivery->rank].deliveries;
        plan->members[delivery->rank].deliveries = delivery;
    }
    for (size_t i = plan->windows.count; i-- > 0;) {
        struct file_window *window = &plan->windows.items[i];
        window->next = plan->members[window->deliveries->aggregator].windows;
        plan->members[window->deliveries->aggregator].windows = window;
    }
}

static void make_plan(struct plan *plan, struct file *file, int size)
{
    int64_t file_size = 0;
    plan->error = contents_size(&file->contents, &file_size);
    for (int rank = 0; rank < size; rank++)
        access_stop_at_end(plan->members[rank].access, file_size);
    struct file_range range = {INT64_MAX, 0, 0};
    plan->has_two_phases = survey(plan, size, &range);
    if (plan->has_two_phases)
        plan_two_phases(plan, size, range);
    for (int rank = 0; rank < size; rank++) {
        struct file_access *access = plan->members[rank].access;
        if (!plan->has_two_phases)
            access_move(access);
        plan->error = plan->error ? plan->error : access->error;
    }
}

struct meeting *two_phase_join(struct file_access *access)
{
    struct endpoint *endpoint = access->handle->endpoint;
    int size = endpoint->comm->size;
    struct meeting *meeting =
        collective_meet(endpoint, access->direction == READING ? FILE_READ : FILE_WRITE, 0);
    if (!meeting->shared)
        meeting->shared =
            memory_zeroed(1, sizeof(struct plan) + (size_t)size * sizeof(struct participant));
    struct plan *plan = meeting->shared;
    plan->members[endpoint->rank].access = access;
    if (meeting->joined == size)
        make_plan(plan, access->handle->file, size);
    return meeting;
}

/* An aggregator's own share does not travel. */
static void post(struct coll *coll, const struct delivery *delivery, int peer, bool sends)
{
    if (peer != coll->rank)
        (sends ? coll_post_send : coll_post_receive)(coll, peer,
                                                     span_phantom(delivery->share.bytes));
}

/* A rank skips the rounds in which it has nothing to do. */
static void exchange(struct coll *coll, struct participant member)
{
    bool writes = member.access->direction == WRITING;
    while (member.deliveries || member.windows) {
        int64_t serving = member.windows ? member.windows->deliveries->round : INT64_MAX;
        int64_t round = member.deliveries ? min_int64(member.deliveries->round, serving) : serving;
        for (; member.deliveries && member.deliveries->round == round;
             member.deliveries = member.deliveries->next)
            post(coll, member.deliveries, member.deliveries->aggregator, writes);
        const struct file_window *window = round == serving ? member.windows : NULL;
        if (window && !writes)
            file_charge(member.access->handle, window->load);
        for (size_t i = 0; window && i < window->count; i++)
            post(coll, &window->deliveries[i], window->deliveries[i].rank, !writes);
        coll_wait(coll);
        if (window && writes)
            file_charge(member.access->handle, window->load);
        if (window)
            member.windows = window->next;
    }
}

void two_phase_finish(struct file_access *access, struct meeting *meeting)
{
    struct endpoint *endpoint = access->handle->endpoint;
    struct comm *comm = endpoint->comm;
    struct plan *plan = meeting->shared;
    comm_gather_phantoms(endpoint, meeting, 2 * sizeof(MPI_Offset));
    if (plan->has_two_phases) {
        struct coll_call call = {endpoint, .tag = meeting->tag};
        exchange(&(struct coll){&call, endpoint->rank, comm->size}, plan->members[endpoint->rank]);
        coll_call_end(&call);
        if (access->direction == WRITING)
            file_agree_on_outcome(access->handle, meeting);
    } else {
        file_charge(access->handle, access->load);
    }
    access->error = plan->error;
    if (meeting->left == comm->size - 1) {
        vector_free(&plan->deliveries);
        vector_free(&plan->windows);
        memory_free(plan);
    }
    meeting_leave(meeting, comm);
}
