#include "smpi/api/analysis/signatures.h"

#include <mpi.h>

struct level {
    const struct ingredient *part, *end;
    int64_t started; /* of the part's elements */
};

/* Goes through an endless array of a type, by runs of one basic type. */
struct reader {
    VECTOR(struct level) levels;
    struct ingredient whole;
    const struct datatype *basic;
    int64_t bytes_left; /* in the run */
};

/* Null unless the type is made of one basic type alone. MPI_2INT and its like are made of two. */
static const struct datatype *sole_basic(const struct datatype *type)
{
    return type->basic && type->basic->ingredients.count == 0 ? type->basic : NULL;
}

static void enter(struct reader *reader, const struct ingredient *parts, size_t count)
{
    vector_push(&reader->levels, (struct level){parts, parts + count});
}

static void read_run(struct reader *reader)
{
    while (reader->bytes_left == 0) {
        struct level *level = &vector_last(&reader->levels);
        const struct ingredient *part = level->part;
        if (part == level->end) {
            reader->levels.count--;
        } else if (level->started == part->count || part->type->size == 0) {
            *level = (struct level){part + 1, level->end};
        } else if (sole_basic(part->type)) {
            reader->basic = sole_basic(part->type);
            reader->bytes_left = part->count * part->type->size;
            level->started = part->count;
        } else {
            level->started++;
            enter(reader, part->type->ingredients.items, part->type->ingredients.count);
        }
    }
}

static bool is_untyped(const struct datatype *basic)
{
    return basic->handle == MPI_BYTE || basic->handle == MPI_PACKED;
}

bool signatures_clash(const struct datatype *first, const struct datatype *second, int64_t bytes,
                      struct type_clash *clash)
{
    if (!first || !second || first == second || first->is_phantom || second->is_phantom ||
        first->size == 0 || second->size == 0)
        return false;
    /* Two periodic sequences that agree over the sum of their periods agree for ever. */
    if (bytes - first->size > second->size)
        bytes = first->size + second->size;
    struct reader readers[] = {{.whole = {first, bytes / first->size + 1}},
                               {.whole = {second, bytes / second->size + 1}}};
    for (size_t i = 0; i < LENGTH(readers); i++)
        enter(&readers[i], &readers[i].whole, 1);
    int64_t agreed = 0;
    while (agreed < bytes) {
        read_run(&readers[0]);
        read_run(&readers[1]);
        if (readers[0].basic != readers[1].basic && !is_untyped(readers[0].basic) &&
            !is_untyped(readers[1].basic))
            break;
        int64_t step = min_int64(readers[0].bytes_left, readers[1].bytes_left);
        readers[0].bytes_left -= step;
        readers[1].bytes_left -= step;
        agreed += step;
    }
    if (agreed < bytes)
        *clash = (struct type_clash){
            max_int64(datatype_elements_in(first, agreed), datatype_elements_in(second, agreed)),
            readers[0].basic, readers[1].basic};
    vector_free(&readers[0].levels);
    vector_free(&readers[1].levels);
    return agreed < bytes;
}
