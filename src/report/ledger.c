#include "report/ledger.h"

#include <stdlib.h>
#include <string.h>

struct ledger {
    struct ledger *earlier;
    uintptr_t later; /* the exclusive or of the pages that follow it: the page, if there is one */
    uint32_t holders, followers;
    uint32_t count, room;
    struct ledger_entry *entries;
};

static int compare_accounts(const void *a, const void *b)
{
    uint64_t first = ((const struct ledger_entry *)a)->account;
    uint64_t second = ((const struct ledger_entry *)b)->account;
    return (first > second) - (first < second);
}

static size_t sum_by_account(struct ledger_entry *entries, size_t count)
{
    if (count > 0)
        qsort(entries, count, sizeof *entries, compare_accounts);
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (kept > 0 && entries[kept - 1].account == entries[i].account)
            entries[kept - 1].seconds += entries[i].seconds;
        else
            entries[kept++] = entries[i];
    }
    return kept;
}

static void free_entries(struct ledger *page, struct arena *arena)
{
    if (page->room > 0)
        arena_free(arena, page->entries, page->room * sizeof *page->entries);
}

static void make_room(struct ledger *page, struct arena *arena)
{
    enum { FIRST_ROOM = 4 };
    page->count = (uint32_t)sum_by_account(page->entries, page->count);
    if (2 * page->count < page->room)
        return;
    uint32_t room = page->room ? 2 * page->room : FIRST_ROOM;
    struct ledger_entry *entries = arena_allocate(arena, room * sizeof *entries);
    if (page->room > 0)
        memcpy(entries, page->entries, page->count * sizeof *entries);
    free_entries(page, arena);
    page->entries = entries;
    page->room = room;
}

static void write_entry(struct ledger *page, struct ledger_entry entry, struct arena *arena)
{
    enum { SEARCHED = 16 };
    for (uint32_t i = page->count; i > 0 && i + SEARCHED > page->count; i--) {
        if (page->entries[i - 1].account == entry.account) {
            page->entries[i - 1].seconds += entry.seconds;
            return;
        }
    }
    if (page->count == page->room)
        make_room(page, arena);
    page->entries[page->count++] = entry;
}

static void free_page(struct ledger *page, struct arena *arena)
{
    free_entries(page, arena);
    arena_free(arena, page, sizeof *page);
}

/* The shorter list of entries is the one that moves. */
static void fold_into_follower(struct ledger *page, struct arena *arena)
{
    struct ledger *follower = (struct ledger *)page->later;
    follower->earlier = page->earlier;
    if (page->earlier)
        page->earlier->later ^= (uintptr_t)page ^ (uintptr_t)follower;
    if (page->count > follower->count) {
        struct ledger longer = *page;
        *page = *follower;
        follower->entries = longer.entries;
        follower->count = longer.count;
        follower->room = longer.room;
    }
    for (uint32_t i = 0; i < page->count; i++)
        write_entry(follower, page->entries[i], arena);
    free_page(page, arena);
}

struct ledger *ledger_share(struct ledger *ledger)
{
    if (ledger)
        ledger->holders++;
    return ledger;
}

void ledger_release(struct ledger *ledger, struct arena *arena)
{
    if (ledger)
        ledger->holders--;
    while (ledger && ledger->holders + ledger->followers == 0) {
        struct ledger *earlier = ledger->earlier;
        if (earlier) {
            earlier->followers--;
            earlier->later ^= (uintptr_t)ledger;
        }
        free_page(ledger, arena);
        ledger = earlier;
    }
    if (ledger && ledger->holders == 0 && ledger->followers == 1)
        fold_into_follower(ledger, arena);
}

void ledger_add(struct ledger **ledger, uint64_t account, double seconds, struct arena *arena)
{
    struct ledger *last = *ledger;
    if (!last || last->holders + last->followers > 1) {
        *ledger = arena_allocate(arena, sizeof **ledger);
        **ledger = (struct ledger){last, .holders = 1};
        if (last) {
            last->holders--;
            last->followers++;
            last->later ^= (uintptr_t)*ledger;
        }
    }
    write_entry(*ledger, (struct ledger_entry){account, seconds}, arena);
}

ledger_entries ledger_totals(const struct ledger *ledger)
{
    ledger_entries totals = {0};
    for (; ledger; ledger = ledger->earlier)
        for (uint32_t i = 0; i < ledger->count; i++)
            vector_push(&totals, ledger->entries[i]);
    totals.count = sum_by_account(totals.items, totals.count);
    return totals;
}
