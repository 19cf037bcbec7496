#include "smpi/api/datatypes.h"

#include "base/text.h"
#include "smpi/api/attributes.h"
#include "smpi/api/decoding.h"
#include "smpi/core/datatype_array.h"

static int refuse_size(struct call *call)
{
    return call_fail(call, MPI_ERR_ARG, "the datatype is larger than any memory");
}

static bool add_blocks(struct datatype *type, const struct type_layout *layout)
{
    int64_t unit = layout->in_elements ? layout->type->extent : 1;
    int64_t bytes = 0;
    if (!layout->starts)
        return !__builtin_mul_overflow(layout->stride, unit, &bytes) &&
               datatype_add(type, layout->type, layout->length, 0, layout->count, bytes);
    for (int64_t i = 0; i < layout->count; i++)
        if (__builtin_mul_overflow(layout->starts[i], unit, &bytes) ||
            !datatype_add(type, layout->types ? layout->types[i] : layout->type,
                          layout->lengths ? layout->lengths[i] : layout->length, bytes, 1, 0))
            return false;
    return true;
}

int call_make_type(struct call *call, const struct type_layout *layout,
                   const struct datatype **type)
{
    struct datatype *made = datatype_begin();
    if (!add_blocks(made, layout)) {
        datatype_destroy(made);
        return refuse_size(call);
    }
    datatype_finish(made, layout->types != NULL);
    if (layout->is_resized)
        datatype_resize(made, layout->lb, layout->extent);
    made->is_committed = layout->is_duplicate && layout->type->is_committed;
    *type = made;
    return MPI_SUCCESS;
}

static bool check_item(struct call *call, const char *name, int64_t index, int64_t value,
                       int64_t lowest, int64_t highest)
{
    if (value >= lowest && value <= highest)
        return true;
    char *item = text_format("%s[%ld]", name, index);
    fail_on_number(call, item, value, lowest, highest, MPI_ERR_ARG);
    memory_free(item);
    return false;
}

bool check_block_lengths(struct call *call, const char *name, const int64_t *lengths, int64_t count)
{
    for (int64_t i = 0; i < count; i++)
        if (!check_item(call, name, i, lengths[i], 0, INT64_MAX))
            return false;
    return true;
}

static int make_array(struct call *call, const struct datatype *element, struct array_slice *slices,
                      int dimensions, int order, const struct datatype **type)
{
    for (int low = 0, high = dimensions - 1; order == MPI_ORDER_C && low < high; low++, high--) {
        struct array_slice swapped = slices[low];
        slices[low] = slices[high];
        slices[high] = swapped;
    }
    *type = datatype_of_slices(element, slices, dimensions);
    return *type ? MPI_SUCCESS : refuse_size(call);
}

int call_make_subarray(struct call *call, const struct subarray *array,
                       const struct datatype **type)
{
    struct array_slice *slices = call_temporary(call, (size_t)array->dimensions * sizeof *slices);
    for (int i = 0; i < array->dimensions; i++) {
        int64_t size = array->sizes[i];
        if (!check_item(call, "array_of_sizes", i, size, 0, INT64_MAX) ||
            !check_item(call, "array_of_subsizes", i, array->lengths[i], 0, size) ||
            !check_item(call, "array_of_starts", i, array->starts[i], 0, size - array->lengths[i]))
            return call->error;
        slices[i] = (struct array_slice){size, array->starts[i], array->lengths[i], size};
    }
    return make_array(call, array->type, slices, array->dimensions, array->order, type);
}

/* Every distribution deals out blocks in turn. Gives their length in a dimension. */
static bool check_distribution(struct call *call, const struct darray *array, int i,
                               int64_t *length)
{
    int64_t size = array->sizes[i];
    int64_t ranks = array->grid[i];
    int64_t distribution = array->distributions[i];
    if (!check_item(call, "array_of_gsizes", i, size, 0, INT64_MAX) ||
        !check_item(call, "array_of_distribs", i, distribution, MPI_DISTRIBUTE_BLOCK,
                    MPI_DISTRIBUTE_NONE) ||
        !check_item(call, "array_of_psizes", i, ranks, 1,
                    distribution == MPI_DISTRIBUTE_NONE ? 1 : array->ranks))
        return false;
    int64_t shortest =
        distribution == MPI_DISTRIBUTE_CYCLIC || size == 0 ? 1 : (size - 1) / ranks + 1;
    bool is_given =
        distribution != MPI_DISTRIBUTE_NONE && array->arguments[i] != MPI_DISTRIBUTE_DFLT_DARG;
    *length = is_given ? array->arguments[i] : shortest;
    return check_item(call, "array_of_dargs", i, *length, shortest, INT64_MAX);
}

int call_make_darray(struct call *call, const struct darray *array, const struct datatype **type)
{
    struct array_slice *slices = call_temporary(call, (size_t)array->dimensions * sizeof *slices);
    if (!check_range(call, "rank", array->rank, 0, (int64_t)array->ranks - 1, MPI_ERR_RANK))
        return call->error;
    /* The grid of ranks is in C's order, whatever the array's. */
    int64_t inner_ranks = 1;
    for (int i = array->dimensions - 1; i >= 0 && inner_ranks <= array->ranks; i--) {
        int64_t length = 0;
        if (!check_distribution(call, array, i, &length))
            return call->error;
        int64_t position = array->rank / inner_ranks % array->grid[i];
        slices[i] = (struct array_slice){array->sizes[i], position * length, length,
                                         array->grid[i] * length};
        inner_ranks *= array->grid[i];
    }
    if (inner_ranks != array->ranks)
        return call_fail(call, MPI_ERR_ARG, "the product of array_of_psizes is not size (%d)",
                         array->ranks);
    return make_array(call, array->type, slices, array->dimensions, array->order, type);
}

/* gfortran's kinds, from the narrowest. REAL(10) has no class: its size would match REAL(16). */
static const struct fortran_kind {
    int combiner, type_class, precision, range;
    MPI_Datatype handle;
} fortran_kinds[] = {
    {MPI_COMBINER_F90_INTEGER, MPI_TYPECLASS_INTEGER, 0, 2, MPI_INTEGER1},
    {MPI_COMBINER_F90_INTEGER, MPI_TYPECLASS_INTEGER, 0, 4, MPI_INTEGER2},
    {MPI_COMBINER_F90_INTEGER, MPI_TYPECLASS_INTEGER, 0, 9, MPI_INTEGER4},
    {MPI_COMBINER_F90_INTEGER, MPI_TYPECLASS_INTEGER, 0, 18, MPI_INTEGER8},
    {MPI_COMBINER_F90_REAL, MPI_TYPECLASS_REAL, 6, 37, MPI_REAL4},
    {MPI_COMBINER_F90_REAL, MPI_TYPECLASS_REAL, 15, 307, MPI_REAL8},
    {MPI_COMBINER_F90_REAL, MPI_UNDEFINED, 18, 4931, MPI_LONG_DOUBLE},
    {MPI_COMBINER_F90_REAL, MPI_TYPECLASS_REAL, 33, 4931, MPI_REAL16},
    {MPI_COMBINER_F90_COMPLEX, MPI_TYPECLASS_COMPLEX, 6, 37, MPI_COMPLEX8},
    {MPI_COMBINER_F90_COMPLEX, MPI_TYPECLASS_COMPLEX, 15, 307, MPI_COMPLEX16},
    {MPI_COMBINER_F90_COMPLEX, MPI_UNDEFINED, 18, 4931, MPI_C_LONG_DOUBLE_COMPLEX},
    {MPI_COMBINER_F90_COMPLEX, MPI_TYPECLASS_COMPLEX, 33, 4931, MPI_COMPLEX32},
};

static struct datatype *make_kind_type(struct call *call, const struct fortran_kind *kind,
                                       int precision, int range)
{
    struct datatype *type = datatype_begin();
    datatype_add(type, datatype_predefined(kind->handle), 1, 0, 1, 0);
    datatype_finish(type, false);
    type->is_committed = true;
    int skipped = kind->combiner == MPI_COMBINER_F90_INTEGER;
    const int64_t numbers[] = {precision, range};
    call_record_recipe(call, type, kind->combiner,
                       &(struct type_argument){2 - skipped, sizeof(int), numbers + skipped}, 1);
    type->handle = call_new_handle(call, HANDLE_DATATYPE, type);
    return type;
}

int call_find_kind_type(struct call *call, int combiner, int precision, int range,
                        MPI_Datatype *handle)
{
    const struct fortran_kind *kind = fortran_kinds;
    const struct fortran_kind *end = kind + LENGTH(fortran_kinds);
    while (kind < end &&
           (kind->combiner != combiner || kind->precision < precision || kind->range < range))
        kind++;
    if (kind == end || min_int64(precision, range) < MPI_UNDEFINED ||
        max_int64(precision, range) == MPI_UNDEFINED)
        return call_fail(call, MPI_ERR_ARG, "Fortran has no kind of this precision and range");
    struct map *known = &job_of(call->rank)->kind_types;
    uint64_t key = (uint64_t)call->rank->process.index << 37 | (uint64_t)combiner << 32 |
                   (uint64_t)(uint16_t)precision << 16 | (uint16_t)range;
    struct datatype *type = map_get(known, key);
    if (!type)
        map_set(known, key, type = make_kind_type(call, kind, precision, range));
    *handle = type->handle;
    return MPI_SUCCESS;
}

int call_match_size(struct call *call, int type_class, int size, MPI_Datatype *handle)
{
    for (size_t i = 0; i < LENGTH(fortran_kinds) && type_class != MPI_UNDEFINED; i++) {
        if (fortran_kinds[i].type_class == type_class &&
            datatype_predefined(fortran_kinds[i].handle)->size == size) {
            *handle = fortran_kinds[i].handle;
            return MPI_SUCCESS;
        }
    }
    return call_fail(call, MPI_ERR_ARG, "typeclass %d has no type of %d bytes", type_class, size);
}

bool type_is_permanent(const struct datatype *type)
{
    return type->is_predefined ||
           (type->recipe && type->recipe->combiner >= MPI_COMBINER_F90_REAL &&
            type->recipe->combiner <= MPI_COMBINER_F90_INTEGER);
}

/* As in MPICH, decoding gives the very handle that the type was made from, while that lives. */
MPI_Datatype datatype_handle(struct call *call, const struct datatype *type)
{
    struct datatype *held = (struct datatype *)type;
    if (!type_is_permanent(type) && held->handle_holds++ == 0)
        held->handle = call_new_handle(call, HANDLE_DATATYPE, type);
    return type->handle;
}

int call_free_type(struct call *call, const struct datatype *type)
{
    if (type_is_permanent(type))
        return call_fail(call, MPI_ERR_TYPE, "datatype is predefined, and cannot be freed");
    if (type->handle_holds == 1 && !delete_attributes(call, type->handle))
        return call->error;
    if (--((struct datatype *)type)->handle_holds == 0)
        handle_drop(call, type->handle, MPI_DATATYPE_NULL);
    datatype_unref(type);
    return MPI_SUCCESS;
}

void type_commit(const struct datatype *type)
{
    if (!type->is_predefined)
        ((struct datatype *)type)->is_committed = true;
}

static uint64_t name_key(const struct call *call, const struct datatype *type)
{
    return (uint64_t)call->rank->process.index << 32 | (uint32_t)type->handle;
}

void call_set_type_name(struct call *call, const struct datatype *type, const char *name)
{
    char *copy = text_format("%.*s", MPI_MAX_OBJECT_NAME - 1, name);
    if (type->is_predefined) {
        memory_free(map_set(&job_of(call->rank)->type_names, name_key(call, type), copy));
    } else {
        memory_free((char *)type->name);
        ((struct datatype *)type)->name = copy;
    }
}

const char *call_type_name(struct call *call, const struct datatype *type)
{
    const char *given = map_get(&job_of(call->rank)->type_names, name_key(call, type));
    return given ? given : type->name ? type->name : "";
}

const struct op *call_make_op(struct call *call, struct op op)
{
    op.owner = &call->rank->process;
    return memory_duplicate(&op, sizeof op);
}
