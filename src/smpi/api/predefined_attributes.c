#include "smpi/api/predefined_attributes.h"

#include "smpi/api/error_codes.h"
#include "smpi/api/spawn.h"
#include "smpi/window.h"

static const int *comm_attribute(const struct call *call, int key)
{
    static const int tag_bound = TAG_UPPER_BOUND;
    static const int host = MPI_PROC_NULL;
    static const int input_output = MPI_ANY_SOURCE;
    static const int is_global = true;
    const struct world *world = call->rank->world;
    switch (key) {
    case MPI_TAG_UB:
        return &tag_bound;
    case MPI_HOST:
        return &host;
    case MPI_IO:
        return &input_output;
    case MPI_WTIME_IS_GLOBAL:
        return &is_global;
    case MPI_UNIVERSE_SIZE:
        return world->config->universe_size ? &world->capacity : &world->comm->size;
    case MPI_LASTUSEDCODE:
        return last_used_class(call->rank);
    case MPI_APPNUM:
        return application_number(call->rank);
    default:
        return NULL;
    }
}

static const void *window_attribute(const struct member *member, int key,
                                    enum attribute_style *style)
{
    static const int model = MPI_WIN_UNIFIED;
    switch (key) {
    case MPI_WIN_BASE:
        *style = ATTRIBUTE_POINTER;
        return &member->base;
    case MPI_WIN_SIZE:
        *style = ATTRIBUTE_ADDRESS;
        return &member->size;
    case MPI_WIN_DISP_UNIT:
        return &member->unit;
    case MPI_WIN_CREATE_FLAVOR:
        return &member->window->flavor;
    case MPI_WIN_MODEL:
        return &model;
    default:
        return NULL;
    }
}

const void *predefined_attribute(const struct call *call, int object, int key,
                                 enum attribute_style *style)
{
    key -= key > 0 && key % 2 == 0;
    *style = ATTRIBUTE_INTEGER;
    if (handle_kind_of(object) == HANDLE_WIN)
        return window_attribute(call_object(call, HANDLE_WIN, object), key, style);
    return handle_kind_of(object) == HANDLE_COMM ? comm_attribute(call, key) : NULL;
}
