/* Between our statuses and the program's. */
#pragma once

#include "smpi/api/checks.h"

/* Leaves MPI_ERROR alone, as the standard asks of the calls that complete one request. */
static inline void status_store(const struct status *status, MPI_Status *out)
{
    if (out == MPI_STATUS_IGNORE)
        return;
    out->maquette_bytes_low = (int)(uint32_t)status->bytes;
    out->maquette_bytes_high_and_cancelled = (int)(status->bytes >> 32) << 1 | status->is_cancelled;
    out->MPI_SOURCE = status->source;
    out->MPI_TAG = status->tag;
    if (UNLIKELY(status->is_of_inactive))
        out->MPI_ERROR = MPI_SUCCESS;
}

static inline bool check_status(struct call *call, const char *name, const MPI_Status *in,
                                struct status *status)
{
    if (!in || in == MPI_STATUS_IGNORE)
        return REJECT(null, call, name);
    int64_t high = (uint32_t)in->maquette_bytes_high_and_cancelled >> 1;
    *status =
        (struct status){high << 32 | (uint32_t)in->maquette_bytes_low, in->MPI_SOURCE, in->MPI_TAG,
                        .is_cancelled = in->maquette_bytes_high_and_cancelled & 1};
    return true;
}

/* Makes a request's error the call's, and returns that. */
static inline int call_judge(struct call *call, const struct status *status)
{
    if (LIKELY(status->error == MPI_SUCCESS))
        return call->error;
    if (status->source == MPI_ANY_SOURCE)
        return call_fail(call, status->error, "the operation of a request has failed");
    if (status->error == MPI_ERR_TYPE)
        return call_fail(call, status->error,
                         "the %ld bytes from rank %d end inside a basic element", status->bytes,
                         status->source);
    return call_fail(call, status->error,
                     "rank %d sent more, with tag %d, than the %ld bytes that fit", status->source,
                     status->tag, status->bytes);
}

static inline int64_t status_count(const struct status *status, const struct datatype *type)
{
    if (type->size == 0)
        return status->bytes == 0 ? 0 : MPI_UNDEFINED;
    return status->bytes % type->size == 0 ? status->bytes / type->size : MPI_UNDEFINED;
}

static inline int64_t status_elements(const struct status *status, const struct datatype *type)
{
    int64_t elements = datatype_elements_in(type, status->bytes);
    return elements < 0 ? MPI_UNDEFINED : elements;
}
