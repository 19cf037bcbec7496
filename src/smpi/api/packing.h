/* MPI_Pack and its family. A null `representation` is the native one. */
#pragma once

#include "smpi/api/checks.h"

int call_pack(struct call *call, const char *representation, const struct span *data, void *packed,
              int64_t room, int64_t *position);
int call_unpack(struct call *call, const char *representation, const struct span *data,
                const void *packed, int64_t room, int64_t *position);
int call_packed_size(struct call *call, const char *representation, int64_t count,
                     const struct datatype *type, int64_t *bytes);
