#include "smpi/api/handles.h"

#include "base/diag.h"
#include "base/memory.h"

/* Each slot becomes two. Its handle keeps one, and the other starts at the number that was next. */
void handle_table_grow(struct handle_table *table, enum handle_kind kind)
{
    uint32_t half = table->size;
    if (half > HANDLE_INDEX_MASK)
        panic("the ranks hold more than %d MPI objects of one kind: free those that are done with",
              HANDLE_INDEX_MASK + 1);
    table->size = half ? 2 * half : 1;
    table->slots = memory_resize(table->slots, table->size * sizeof *table->slots);
    if (!half)
        handle_vacate(table, first_handle_of(kind));
    for (uint32_t position = half; position-- > 0;) {
        struct handle_slot live = table->slots[position];
        *handle_slot(table, live.handle) = live;
        handle_vacate(table, handle_after(live.handle, half));
    }
}
