/* Making windows, and what a rank can ask about one. */
#pragma once

#include "smpi/api/checks.h"
#include "smpi/window.h"

static inline bool check_win(struct call *call, const char *name, MPI_Win handle,
                             struct member **member)
{
    *member = call_object(call, HANDLE_WIN, handle);
    if (UNLIKELY(!*member))
        return REJECT(handle, call, name, handle, MPI_ERR_WIN);
    call->endpoint = (*member)->endpoint;
    return true;
}

MPI_Win win_handle(struct call *call, struct member *member);

/* On the call's communicator. If the window allocates, stores the address at `base_out`. */
int call_create_window(struct call *call, struct window_shape shape, const struct info *info,
                       void *base_out, struct member **member);
int call_free_window(struct call *call, struct member *member);

int call_attach(struct call *call, struct member *member, void *base, int64_t bytes);
int call_detach(struct call *call, struct member *member, const void *base);
int call_query_shared(struct call *call, const struct member *member, int rank, int64_t *size,
                      int64_t *unit, void *base_out);

void keep_window_hints(struct member *member, const struct info *info);
struct info *window_hints(const struct member *member);
