#include "smpi/api/shared_memory.h"

#include "base/named.h"
#include "base/text.h"
#include "process/folded_malloc.h"
#include "process/folded_memory.h"
#include "smpi/api/call.h"

#include <stdlib.h>

void shared_memory_setup(const struct config *config)
{
    folded_set_piece((size_t)config->shared_piece_bytes);
    if (config->shared_from > 0 && config->shared_malloc != SHARED_NOT)
        folded_malloc_from((size_t)min_double(max_double(config->shared_from, 1), 0x1p62));
}

static struct rank *caller_of(const char *name)
{
    return call_begin_query(name).rank;
}

void *smpi_shared_malloc(size_t bytes, const char *file, int line)
{
    struct rank *rank = caller_of("SMPI_SHARED_MALLOC");
    if (rank->world->config->shared_malloc == SHARED_NOT)
        return malloc(bytes);
    if (rank->world->config->shared_malloc == SHARED_GLOBALLY)
        return folded_allocate(&rank->process, bytes);
    char *site = text_format("%s:%d", file, line);
    void *memory = folded_allocate_common(&rank->process, site, bytes);
    memory_free(site);
    return memory;
}

void *smpi_shared_malloc_partial(size_t bytes, const size_t *offsets, int count)
{
    struct rank *rank = caller_of("SMPI_PARTIAL_SHARED_MALLOC");
    if (count < 0 || (count > 0 && !offsets))
        rank_fail(rank, EXIT_RUN_FAILED, "gives SMPI_PARTIAL_SHARED_MALLOC %s",
                  count < 0 ? "a negative count" : "no offsets");
    for (size_t i = 0; i < 2 * (size_t)count; i++)
        if (offsets[i] > bytes || (i > 0 && offsets[i] < offsets[i - 1]))
            rank_fail(rank, EXIT_RUN_FAILED,
                      "gives SMPI_PARTIAL_SHARED_MALLOC offsets[%zu] = %zu: they must ascend, "
                      "and not pass the size of %zu",
                      i, offsets[i], bytes);
    if (rank->world->config->shared_malloc == SHARED_NOT)
        return malloc(bytes);
    return folded_allocate_partly(&rank->process, bytes, (const struct byte_range *)offsets,
                                  (size_t)count);
}

void smpi_shared_free(void *memory)
{
    if (folded_contains(memory))
        folded_free(&caller_of("SMPI_SHARED_FREE")->process, memory);
    else
        free(memory);
}

struct shared_call {
    bool is_known;
    void *result;
};

static struct shared_call *shared_call(const char *function, const char *key)
{
    char *name = text_format("%s\n%s", function, key ? key : "");
    struct shared_call *call =
        named_record(&job_of(caller_of("SMPI_SHARED_CALL"))->shared_calls, name, sizeof *call);
    memory_free(name);
    return call;
}

int smpi_shared_known_call(const char *function, const char *key)
{
    return shared_call(function, key)->is_known;
}

void *smpi_shared_get_call(const char *function, const char *key)
{
    return shared_call(function, key)->result;
}

/* If the function blocks, several ranks may run it. They all get the first result. */
void *smpi_shared_set_call(const char *function, const char *key, void *result)
{
    struct shared_call *call = shared_call(function, key);
    if (call->is_known)
        return call->result;
    if (process_is_private(result, 1))
        rank_fail(rank_of(process_resident), EXIT_RUN_FAILED,
                  "got from %s, in SMPI_SHARED_CALL, the address of a static variable\n"
                  "  hint: each rank has its own; return memory from malloc()",
                  function);
    *call = (struct shared_call){true, result};
    return result;
}
