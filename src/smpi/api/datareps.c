#include "smpi/api/datareps.h"

#include "base/text.h"
#include "smpi/api/datatypes.h"
#include "smpi/api/decoding.h"
#include "smpi/core/external32.h"

static const struct datarep predefined[] = {
    {"native", DATAREP_NATIVE}, {"internal", DATAREP_NATIVE}, {"external32", DATAREP_EXTERNAL32}};

const struct datarep *const datarep_native = predefined;

const struct datarep *datarep_find(const struct rank *rank, const char *name)
{
    for (size_t i = 0; i < LENGTH(predefined); i++)
        if (strcasecmp(predefined[i].name, name) == 0) /* MPICH takes "NATIVE" too */
            return &predefined[i];
    const struct datarep *datarep = map_get(&job_of(rank)->datareps, (uint64_t)rank->process.index);
    while (datarep && !text_equals(datarep->name, name))
        datarep = datarep->next;
    return datarep;
}

int call_register_datarep(struct call *call, struct datarep datarep)
{
    if (!*datarep.name || strlen(datarep.name) >= MPI_MAX_DATAREP_STRING)
        return call_fail(call, MPI_ERR_ARG, "datarep must have from 1 to %d characters",
                         MPI_MAX_DATAREP_STRING - 1);
    if (datarep_find(call->rank, datarep.name))
        return call_fail(call, MPI_ERR_DUP_DATAREP, "\"%s\" is defined already", datarep.name);
    datarep.name = text_copy(datarep.name);
    struct datarep *kept = memory_duplicate(&datarep, sizeof datarep);
    kept->next = map_set(&job_of(call->rank)->datareps, (uint64_t)call->rank->process.index, kept);
    return MPI_SUCCESS;
}

static const struct datatype *shared(const struct datatype *type)
{
    datatype_ref(type);
    return type;
}

static const struct datatype *basic_type_in_file(struct call *call, const struct datarep *datarep,
                                                 const struct datatype *type)
{
    MPI_Aint bytes = type->external_size;
    if (type->size > 0 && datarep->kind == DATAREP_REGISTERED &&
        (datarep->extent_of(type->handle, &bytes, datarep->state) != MPI_SUCCESS || bytes <= 0)) {
        call_fail(call, MPI_ERR_CONVERSION, "the extent function of \"%s\" has failed",
                  datarep->name);
        return NULL;
    }
    if (bytes == type->size)
        return shared(type);
    struct datatype *block = datatype_begin();
    datatype_add(block, datatype_byte, bytes, 0, 1, 0);
    datatype_finish(block, false);
    return block;
}

// NOLINTNEXTLINE(misc-no-recursion): as deep as the type
const struct datatype *call_type_in_file(struct call *call, const struct datarep *datarep,
                                         const struct datatype *type)
{
    if (datarep->kind == DATAREP_NATIVE)
        return shared(type);
    if (type_is_permanent(type))
        return basic_type_in_file(call, datarep, type);
    const struct recipe *recipe = type->recipe;
    const struct datatype **parts =
        call_temporary(call, (size_t)recipe->type_count * sizeof(struct datatype *));
    int64_t found = 0;
    bool is_changed = false;
    for (; found < recipe->type_count && !call->error; found++) {
        parts[found] = call_type_in_file(call, datarep, recipe->types[found]);
        is_changed |= parts[found] != recipe->types[found];
    }
    const struct datatype *in_file = NULL;
    if (!call->error && !is_changed)
        in_file = shared(type);
    else if (!call->error)
        call_remake_type(call, type, parts, &in_file);
    while (found-- > 0)
        if (parts[found])
            datatype_unref(parts[found]);
    return in_file;
}

int64_t call_size_in_file(struct call *call, const struct datarep *datarep,
                          const struct datatype *type)
{
    if (datarep->kind == DATAREP_EXTERNAL32)
        return type->external_size;
    const struct datatype *in_file = call_type_in_file(call, datarep, type);
    if (!in_file)
        return -1;
    int64_t size = in_file->size;
    datatype_unref(in_file);
    return size;
}

/* `count` and `first` count basic values. */
static int run_conversion(const struct datarep *datarep, enum direction direction,
                          const struct span *buffer, int64_t count, char *in_file, int64_t first)
{
    any_function *function = datarep->convert[direction];
    if (datarep->has_large_counts)
        return ((MPI_Datarep_conversion_function_c *)function)(
            buffer->address, buffer->type->handle, count, in_file, first, datarep->state);
    if (count > INT_MAX)
        return MPI_ERR_COUNT;
    return ((MPI_Datarep_conversion_function *)function)(
        buffer->address, buffer->type->handle, (int)count, in_file, first, datarep->state);
}

int64_t call_convert(struct call *call, const struct datarep *datarep, enum direction direction,
                     const struct span *buffer, char *in_file, int64_t bytes, int64_t element_bytes)
{
    if (bytes == 0)
        return 0;
    if (datarep->kind == DATAREP_EXTERNAL32) {
        if (direction == READING)
            return external32_unpack(buffer, in_file, bytes);
        external32_pack(buffer, in_file);
        return span_bytes(buffer);
    }
    int64_t count = bytes / element_bytes;
    int64_t values = buffer->type->elements;
    int64_t step = max_int64(INT_MAX / values, 1);
    for (int64_t done = 0; done < count && !call->error; done += step)
        if (run_conversion(datarep, direction, buffer, min_int64(step, count - done) * values,
                           in_file + done * element_bytes, done * values) != MPI_SUCCESS)
            call_fail(call, MPI_ERR_CONVERSION, "a conversion function of \"%s\" has failed",
                      datarep->name);
    return count * buffer->type->size;
}
