#include "smpi/gate.h"

#include "smpi/core/poll.h"

struct applicant {
    struct list_node node;
    struct rank *rank;
    enum party party;
    bool is_inside;
};

static bool admit(struct gate *gate, enum party party)
{
    if (gate->inside > 0 && (party != gate->party || party == PARTY_ALONE))
        return false;
    gate->party = party;
    gate->inside++;
    return true;
}

void gate_enter(struct gate *gate, struct rank *rank, enum party party)
{
    if (!gate->queue && admit(gate, party))
        return;
    struct applicant applicant = {.rank = rank, party};
    list_append(&gate->queue, &applicant.node);
    while (!applicant.is_inside)
        rank_listen(rank, INFINITY);
} // NOLINT(clang-analyzer-core.StackAddressEscape): it has been taken out of the queue

void gate_leave(struct gate *gate)
{
    gate->inside--;
    while (gate->queue) {
        struct applicant *first = CONTAINER_OF(gate->queue, struct applicant, node);
        if (!admit(gate, first->party))
            return;
        list_remove(&gate->queue, &first->node);
        first->is_inside = true;
        rank_notify(first->rank);
    }
}
