/* Histories of time spent, which share their past. A ledger is extended in O(1), shared in O(1) and
 * summed by account. Pages that only one history can still reach are folded together, so memory
 * follows the number of live ledgers and of accounts, not the length of the run. */
#pragma once

#include "base/arena.h"

struct ledger_entry {
    uint64_t account;
    double seconds;
};

typedef VECTOR(struct ledger_entry) ledger_entries;

/* A reference to a ledger is a pointer to its last page. Null is the empty ledger. */
struct ledger;

struct ledger *ledger_share(struct ledger *ledger);
void ledger_release(struct ledger *ledger, struct arena *arena);
/* Leaves the other references as they were. */
void ledger_add(struct ledger **ledger, uint64_t account, double seconds, struct arena *arena);
/* Each account once, in ascending order. The vector is the caller's. */
ledger_entries ledger_totals(const struct ledger *ledger);
