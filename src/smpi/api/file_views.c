#include "smpi/api/file_views.h"

#include "smpi/api/datatypes.h"

/* MPICH's class for these faults is MPI_ERR_IO. */
static bool check_view_type(struct call *call, const char *name, const struct datatype *type,
                            int mode)
{
    enum block_order order = block_order_of(type);
    if (order == BLOCKS_DESCEND)
        call_fail(call, MPI_ERR_IO,
                  "the displacements of %s decrease; sort them, and put the order in the "
                  "buffer's datatype instead",
                  name);
    else if (type->size > 0 && type->true_lb < 0)
        call_fail(call, MPI_ERR_IO, "%s has a negative displacement", name);
    else if (order == BLOCKS_OVERLAP && !(mode & MPI_MODE_RDONLY))
        call_fail(call, MPI_ERR_IO, "the blocks of %s overlap, in a file that may be written",
                  name);
    return call->error == MPI_SUCCESS;
}

static bool check_view(struct call *call, const struct open_file *wanted, MPI_Offset displacement)
{
    int mode = wanted->handle->file->mode;
    const struct datatype *etype = wanted->etype;
    const struct datatype *filetype = wanted->filetype;
    if ((displacement == MPI_DISPLACEMENT_CURRENT) != !!(mode & MPI_MODE_SEQUENTIAL))
        call_fail(call, MPI_ERR_ARG,
                  "disp must be MPI_DISPLACEMENT_CURRENT with MPI_MODE_SEQUENTIAL, and only then");
    else if (!etype->is_committed || !filetype->is_committed)
        call_fail(call, MPI_ERR_TYPE, "%s is not committed",
                  etype->is_committed ? "filetype" : "etype");
    else if (etype->size > 0 && filetype->size % etype->size != 0)
        call_fail(call, MPI_ERR_ARG, "filetype is not made of whole etypes");
    return !call->error &&
           (mode & MPI_MODE_SEQUENTIAL ||
            check_range(call, "disp", displacement, 0, INT64_MAX, MPI_ERR_ARG)) &&
           check_view_type(call, "etype", etype, mode) &&
           check_view_type(call, "filetype", filetype, mode);
}

/* A rank whose view is wrong still takes part, so that the others fail too instead of waiting. */
int call_set_view(struct call *call, struct open_file *file, MPI_Offset displacement,
                  const struct datatype *etype, const struct datatype *filetype,
                  const char *datarep_name, const struct info *info)
{
    call_resume(call);
    struct open_file wanted = {file->handle, etype, filetype,
                               .datarep = datarep_find(call->rank, datarep_name)};
    const struct datatype *in_file = NULL;
    if (!wanted.datarep)
        call_fail(call, MPI_ERR_UNSUPPORTED_DATAREP, "no data representation is named \"%s\"",
                  datarep_name);
    else if (check_view(call, &wanted, displacement))
        wanted.etype_bytes = max_int64(call_size_in_file(call, wanted.datarep, etype), 1);
    if (!call->error && (in_file = call_type_in_file(call, wanted.datarep, filetype)) &&
        in_file != filetype)
        check_view_type(call, "filetype", in_file, file->handle->file->mode);

    struct view view = view_of(displacement, in_file ? in_file : datatype_byte);
    int error = -file_set_view(file->handle, view, -call->error);
    datatype_unref(view.filetype);
    if (error)
        return call->error ? call->error : call_fail(call, error, "another rank's view is wrong");
    datatype_ref(etype);
    datatype_ref(filetype);
    datatype_unref(file->etype);
    datatype_unref(file->filetype);
    *file = wanted;
    file_take_hints(file, info);
    return MPI_SUCCESS;
}

const struct datatype *view_type_for_program(const struct datatype *type)
{
    if (!type_is_permanent(type))
        datatype_ref(type);
    return type;
}

int call_get_file_extent(struct call *call, const struct open_file *file,
                         const struct datatype *type, int64_t *extent)
{
    const struct datatype *in_file = call_type_in_file(call, file->datarep, type);
    if (!in_file)
        return call->error;
    *extent = in_file->extent;
    datatype_unref(in_file);
    return MPI_SUCCESS;
}
