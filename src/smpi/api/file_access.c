#include "smpi/api/file_access.h"

#include "smpi/core/task.h"
#include "smpi/io/two_phase.h"

/* An access of the program's, from its start to its end. */
struct operation {
    struct file_access access;
    struct meeting *meeting; /* if it is collective */
    bool is_converted;
    int64_t converted_bytes; /* of the buffer */
};

static bool take_position(struct call *call, struct open_file *file, struct access_form form,
                          struct file_access *access)
{
    struct rank_file *handle = file->handle;
    if (form.place == AT_SHARED_POINTER)
        access->position = form.is_collective ? file_take_in_order(handle, access->bytes)
                                              : file_take_shared(handle, access->bytes);
    else if (form.place == AT_OWN_POINTER)
        access->position = handle->position;
    else if (!check_file_offset(call, file, form.offset, &access->position))
        return false;
    if (!check_reach(call, file, access->position, access->bytes))
        return false;
    if (form.place == AT_OWN_POINTER)
        handle->position += access->bytes;
    return true;
}

/* Converted data move at once, while the rank is at hand to run its callbacks. */
static void move_converted(struct call *call, const struct datarep *datarep,
                           struct operation *operation, int64_t element_bytes)
{
    struct file_access *access = &operation->access;
    struct span buffer = access->data;
    char *in_file = memory_allocate((size_t)access->bytes);
    access->data = span_of_bytes(in_file, access->bytes);
    if (access->direction == READING)
        access_move(access);
    call_resume(call);
    if (!access->error)
        operation->converted_bytes = call_convert(call, datarep, access->direction, &buffer,
                                                  in_file, access->bytes, element_bytes);
    if (call->error) { /* the other ranks must learn of it */
        access->error = -call->error;
        access->bytes = 0;
        access->has_moved = true;
    }
    access_move(access);
    access->data = buffer;
    memory_free(in_file);
}

/* False if the arguments are wrong. Otherwise finish() must follow. */
static bool start(struct call *call, struct open_file *file, struct access_form form,
                  const struct span *buffer, struct operation *operation)
{
    if (!check_direction(call, file, form.direction) ||
        (form.place != AT_SHARED_POINTER && !check_seekable(call, file)))
        return false;
    struct file_access *access = &operation->access;
    *operation =
        (struct operation){{file->handle, file->handle->view, form.direction, *buffer},
                           .is_converted = datarep_converts(file->datarep, form.direction)};
    int64_t element_bytes = buffer->type->size;
    if (operation->is_converted) {
        call_resume(call);
        element_bytes = call_size_in_file(call, file->datarep, buffer->type);
    }
    access->bytes = access->view.filetype->size > 0 ? buffer->count * element_bytes : 0;
    if (!call->error && access->bytes % file->etype_bytes != 0)
        call_fail(call, MPI_ERR_IO, "%ld bytes are not a whole number of etypes of %ld",
                  access->bytes, file->etype_bytes);
    if (call->error || !take_position(call, file, form, access))
        return false;

    if (operation->is_converted)
        move_converted(call, file->datarep, operation, element_bytes);
    if (form.is_collective)
        operation->meeting = two_phase_join(access);
    else
        access_move(access);
    return true;
}

/* Takes the access's time. */
static struct status finish(struct operation *operation)
{
    struct file_access *access = &operation->access;
    if (operation->meeting)
        two_phase_finish(access, operation->meeting);
    else
        file_charge(access->handle, access->load);
    struct status status = EMPTY_STATUS;
    if (!access->error)
        status.bytes = operation->is_converted ? operation->converted_bytes : access->bytes;
    return status;
}

static int judge(struct call *call, const struct file_access *access)
{
    return call->error ? call->error
                       : call_judge_file(call, access->handle->file->name, access->error);
}

int call_access_file(struct call *call, struct open_file *file, struct access_form form,
                     const struct span *buffer, struct status *status)
{
    struct operation operation;
    if (!start(call, file, form, buffer, &operation))
        return call->error;
    *status = finish(&operation);
    return judge(call, &operation.access);
}

struct file_task {
    struct task task;
    struct operation operation;
};

static int run_task(struct task *task)
{
    struct operation *operation = &CONTAINER_OF(task, struct file_task, task)->operation;
    task->request.status = finish(operation);
    return file_error_class(operation->access.error);
}

static void release_task(struct task *task)
{
    const struct file_access *access =
        &CONTAINER_OF(task, struct file_task, task)->operation.access;
    datatype_unref(access->data.type);
    datatype_unref(access->view.filetype);
    file_unref(access->handle->file);
}

int call_start_access(struct call *call, struct open_file *file, struct access_form form,
                      const struct span *buffer, struct request **request)
{
    struct file_task *task = task_create(sizeof *task, file->handle->endpoint, run_task, NULL);
    const struct file_access *access = &task->operation.access;
    if (!start(call, file, form, buffer, &task->operation)) {
        request_free(&task->task.request);
        return call->error;
    }
    datatype_ref(access->data.type);
    datatype_ref(access->view.filetype);
    access->handle->file->references++;
    task->task.release = release_task;
    *request = &task->task.request;
    request_start(*request, NONBLOCKING);
    /* What is known already is told now, with its cause. */
    if (judge(call, access) != MPI_SUCCESS)
        request_free(*request);
    return call->error;
}

static int split_form_of(struct access_form form)
{
    return 1 + (int)form.place * DIRECTIONS + (int)form.direction;
}

int call_begin_access(struct call *call, struct open_file *file, struct access_form form,
                      const struct span *buffer)
{
    if (file->split_form)
        return call_fail(call, MPI_ERR_IO, "another split access to this file has not ended");
    if (call_access_file(call, file, form, buffer, &file->split_status) == MPI_SUCCESS)
        file->split_form = split_form_of(form);
    return call->error;
}

int call_end_access(struct call *call, struct open_file *file, struct access_form form,
                    struct status *status)
{
    if (file->split_form != split_form_of(form))
        return call_fail(call, MPI_ERR_IO, "no split access of this kind has begun");
    file->split_form = 0;
    *status = file->split_status;
    return MPI_SUCCESS;
}
