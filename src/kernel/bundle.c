#include "kernel/bundle.h"

#include "kernel/sharing.h"

struct bundle {
    struct path *path;
    struct heap members; /* by the work that the carriers will have done when each ends */
    struct flow *carrier;
};

static void end_first_members(void *subject);

/* `done` is the work of the carriers so far. */
static void carry(struct bundle *bundle, double done)
{
    if (!bundle->carrier)
        bundle->carrier = flow_create(bundle->path, end_first_members, bundle);
    bundle->carrier->inverse_penalty = (double)heap_size(&bundle->members) / bundle->path->penalty;
    bundle->carrier->work = heap_first(&bundle->members).key - done;
    flow_join_links(bundle->carrier);
}

static void destroy(struct bundle *bundle)
{
    heap_destroy(&bundle->members);
    memory_free(bundle);
}

static void end_first_members(void *subject)
{
    struct bundle *bundle = subject;
    struct sharing *sharing = bundle->path->sharing;
    double done = heap_first(&bundle->members).key;
    double last_due = done + bundle->carrier->level * sharing->sim->precision;
    bundle->carrier = NULL;
    /* What an ending sets off may add to this very bundle, so it is made whole first. */
    struct list_node *ended = NULL;
    while (heap_size(&bundle->members) > 0 && heap_first(&bundle->members).key <= last_due) {
        struct event *member = CONTAINER_OF(heap_first(&bundle->members).node, struct event, node);
        heap_remove(&bundle->members, &member->node);
        list_append(&ended, &member->batch);
    }
    if (heap_size(&bundle->members) > 0) {
        carry(bundle, done);
    } else {
        map_set(&sharing->bundles, (uintptr_t)bundle->path, NULL);
        destroy(bundle);
    }
    while (ended) {
        struct flow *member = CONTAINER_OF(ended, struct flow, event.batch);
        list_remove(&ended, ended);
        flow_conclude(member);
    }
}

void bundle_add(struct flow *flow)
{
    struct map *bundles = &flow->path->sharing->bundles;
    struct bundle *bundle = map_get(bundles, (uintptr_t)flow->path);
    double done = 0;
    if (bundle) {
        done = heap_first(&bundle->members).key - flow_suspend(bundle->carrier);
    } else {
        bundle = memory_duplicate(&(struct bundle){.path = flow->path}, sizeof *bundle);
        map_set(bundles, (uintptr_t)flow->path, bundle);
    }
    heap_insert(&bundle->members, &flow->event.node, done + flow->work);
    carry(bundle, done);
}

void bundles_destroy(struct sharing *sharing)
{
    for (size_t slot = 0;
         sharing->bundles.count > 0 && slot < (size_t)1 << sharing->bundles.slot_bits; slot++)
        if (sharing->bundles.slots[slot].value)
            destroy(sharing->bundles.slots[slot].value);
    map_destroy(&sharing->bundles);
}
