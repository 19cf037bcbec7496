#include "smpi/api/fortran/sections.h"

#include "base/diag.h"
#include "smpi/api/checks.h"
#include "smpi/api/datatypes.h"
#include "smpi/api/fortran/conversions.h"
#include "smpi/core/task.h"

static int64_t extent_of(const struct dimension *dimension)
{
    return dimension->upper - dimension->lower + 1;
}

/* The last extent of an assumed-size array is -1. Such an array is contiguous, as is an empty one.
 */
static bool is_contiguous(const struct descriptor *array)
{
    bool has_gaps = false;
    int64_t elements = 1;
    for (const struct dimension *d = array->dimensions; d < array->dimensions + array->rank; d++) {
        if (extent_of(d) <= 0)
            return true;
        has_gaps |= extent_of(d) > 1 && d->stride != elements;
        elements *= extent_of(d);
    }
    return !has_gaps || array->element_bytes == 0;
}

/* A new type for the whole section, made of `unit`, whose size divides the element's. */
static const struct datatype *section_type(const struct descriptor *array,
                                           const struct datatype *unit)
{
    int64_t element_bytes = (int64_t)array->element_bytes;
    const struct datatype *type = unit;
    for (int i = 0; i < array->rank; i++) {
        const struct dimension *dimension = &array->dimensions[i];
        struct datatype *outer = datatype_begin();
        datatype_add(outer, type, i == 0 ? element_bytes / unit->size : 1, 0, extent_of(dimension),
                     dimension->stride * element_bytes);
        datatype_finish(outer, false);
        datatype_unref(type);
        type = outer;
    }
    return type;
}

/* Release its type after use. */
static struct span section_span(const struct descriptor *array)
{
    return (struct span){array->base, 1, section_type(array, datatype_byte), process_resident};
}

void *section_copy_in(const struct descriptor *array)
{
    if (LIKELY(is_contiguous(array)))
        return fortran_buffer(array->base);
    struct span section = section_span(array);
    void *copy = memory_allocate((size_t)span_bytes(&section));
    span_pack(&section, 0, span_bytes(&section), copy);
    datatype_unref(section.type);
    return copy;
}

static bool is_copy(const struct descriptor *array, const void *buffer)
{
    return buffer != fortran_buffer(array->base);
}

void section_copy_out(const struct descriptor *array, void *buffer, bool is_written)
{
    if (LIKELY(!is_copy(array, buffer)))
        return;
    if (is_written) {
        struct span section = section_span(array);
        span_unpack(&section, 0, span_bytes(&section), buffer);
        datatype_unref(section.type);
    }
    memory_free(buffer);
}

void section_leave_to_task(const struct descriptor *array, void *buffer, bool is_written,
                           const MPI_Request *request)
{
    struct request *task =
        request && is_copy(array, buffer) ? own_object(HANDLE_REQUEST, *request) : NULL;
    if (task && task->kind == REQUEST_TASK && task->state != REQUEST_COMPLETE)
        task_mirror(task, section_span(array), buffer, is_written);
    else
        section_copy_out(array, buffer, is_written);
}

/* What the data can be cut into. An accumulation or a file's conversion needs the basic type. */
static const struct datatype *unit_of(const struct datatype *type, const struct descriptor *array)
{
    const struct datatype *basic = type->basic;
    bool fits = basic && basic->size > 0 && basic->is_dense &&
                (int64_t)array->element_bytes % basic->size == 0;
    return fits ? basic : datatype_byte;
}

/* Where the blocks of the data are, when their offsets are those of the section's packed bytes. */
static struct datatype *compose(const struct span *data, const struct datatype *section,
                                const struct datatype *unit)
{
    struct datatype *type = datatype_begin();
    int64_t bytes = span_bytes(data);
    if (data->type->is_dense && bytes == section->size) {
        datatype_add(type, section, 1, 0, 1, 0);
    } else {
        for (int64_t done = 0; done < bytes;) {
            struct type_block block = datatype_block_at(data->type, done, bytes - done);
            for (int64_t end = block.offset + block.bytes; block.offset < end;) {
                struct type_block run =
                    datatype_block_at(section, block.offset, end - block.offset);
                datatype_add(type, unit, run.bytes / unit->size, run.offset, 1, 0);
                block.offset += run.bytes;
            }
            done += block.bytes;
        }
    }
    datatype_finish(type, false);
    type->is_committed = true;
    return type;
}

struct laid_out section_lay_out(const struct descriptor *array, MPI_Count count,
                                MPI_Datatype datatype)
{
    struct laid_out buffer = {fortran_buffer(array->base), count, datatype};
    if (LIKELY(is_contiguous(array)))
        return buffer;
    const struct datatype *type = handle_is_predefined(datatype)
                                      ? datatype_predefined(datatype)
                                      : own_object(HANDLE_DATATYPE, datatype);
    if (!type || !type->is_committed || count <= 0 || type->size == 0)
        return buffer; /* an error for the call to raise, or no data */

    const struct datatype *unit = unit_of(type, array);
    const struct datatype *section = section_type(array, unit);
    struct span data = {NULL, count, type};
    if (count > section->size || span_footprint(&data).low < 0 ||
        span_footprint(&data).high > section->size)
        process_fail(EXIT_RUN_FAILED, "gives MPI a count and a datatype that reach outside their "
                                      "array section");
    struct call call = call_begin_query("MPI");
    buffer.datatype = datatype_handle(&call, compose(&data, section, unit));
    buffer.count = 1;
    datatype_unref(section);
    return buffer;
}

void section_release(struct laid_out *buffer, MPI_Datatype datatype)
{
    if (UNLIKELY(buffer->datatype != datatype))
        PMPI_Type_free(&buffer->datatype);
}

void *section_require_contiguous(const struct descriptor *array)
{
    if (!is_contiguous(array))
        process_fail(EXIT_RUN_FAILED, "gives MPI an array section with gaps for a window or a "
                                      "buffer to attach, which must be contiguous");
    return fortran_buffer(array->base);
}
