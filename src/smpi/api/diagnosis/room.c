#include "smpi/api/diagnosis/room.h"

#include "base/memory_limits.h"
#include "report/quantity.h"
#include "smpi/core/comm.h"

enum {
    KIB = 1024,
    LEAST_STACK_KIB = 16,
    PAGE_ENTRY_BYTES = 8,
    OWN_ADDRESS_BYTES = 64 << 20, /* a round figure for the libraries and the simulator */
    SMALL_RUN_BYTES = 64 << 20,   /* for which the system is not even asked */
};

static struct quantity_text bytes_text(double bytes)
{
    return quantity_text(bytes, QUANTITY_BYTES);
}

static void refuse(int ranks, double each, const char *what, struct memory_limit limit,
                   struct diag *diag)
{
    diag_error(diag, COMMAND_LINE, "%d rank%s at least %s of %s (%s each), and %s allows %s", ranks,
               ranks == 1 ? " needs" : "s need", bytes_text(ranks * each).text, what,
               bytes_text(each).text, limit.name, bytes_text(limit.bytes).text);
}

static bool addresses_suffice(const struct config *config, int ranks, double beside_stack,
                              struct diag *diag)
{
    struct memory_limit limit = memory_limit_on_addresses();
    const double all_addresses = 0x1p47;
    if (limit.bytes > all_addresses)
        limit = (struct memory_limit){all_addresses, "the processor"};
    double each = beside_stack + (double)config->stack_kib * KIB;
    if (ranks * each <= limit.bytes)
        return true;
    refuse(ranks, each, "address space", limit, diag);
    /* Half of what is left goes to the stacks, and half to the program's own data. */
    double stack_kib = ((limit.bytes - OWN_ADDRESS_BYTES) / ranks - beside_stack) / 2 / KIB;
    if (stack_kib < LEAST_STACK_KIB)
        return diag_hint(diag, "run fewer ranks, or raise the limit");
    return diag_hint(diag,
                     "most of that is for stacks, and is never used: try "
                     "--cfg=contexts/stack-size:%d",
                     floor_power_of_two((int)stack_kib));
}

bool room_suffices(const struct config *config, int ranks, size_t globals_bytes, struct diag *diag)
{
    double state = (double)(sizeof(struct rank) + sizeof(struct endpoint) + globals_bytes);
    double guard = (double)config->guard_pages * PAGE_BYTES;
    if (!addresses_suffice(config, ranks, state + guard, diag))
        return false;
    /* The top page of a stack, and its share of a page table. */
    double stack_pages = ((double)config->stack_kib * KIB + guard) / PAGE_BYTES;
    double each = state + PAGE_BYTES + min_double(stack_pages * PAGE_ENTRY_BYTES, PAGE_BYTES);
    if (ranks * each < SMALL_RUN_BYTES)
        return true;
    struct memory_limit limit = memory_limit_on_use();
    if (ranks * each <= limit.bytes)
        return true;
    refuse(ranks, each, "memory", limit, diag);
    return diag_hint(diag, "at most %.0f fit, before the program's own data", limit.bytes / each);
}
