#include "smpi/api/handles.h"

#include "base/diag.h"

void handle_table_grow(struct handle_table *table)
{
    if (table->slots.count > HANDLE_INDEX_MASK)
        panic("the ranks hold more than %d MPI objects of one kind: free those that are done with",
              HANDLE_INDEX_MASK + 1);
    vector_push(&table->slots, (struct handle_slot){NULL, -1, 0});
    table->first_free = (uint32_t)table->slots.count;
}
