/* Reading and writing files, in every form. */
#pragma once

#include "smpi/api/files.h"

struct access_form {
    enum direction direction;
    enum { AT_OFFSET, AT_OWN_POINTER, AT_SHARED_POINTER } place;
    bool is_collective;
    MPI_Offset offset; /* in etypes */
};

int call_access_file(struct call *call, struct open_file *file, struct access_form form,
                     const struct span *buffer, struct status *status);
int call_start_access(struct call *call, struct open_file *file, struct access_form form,
                      const struct span *buffer, struct request **request);
/* As in MPICH, the first half of a split access does all of it. */
int call_begin_access(struct call *call, struct open_file *file, struct access_form form,
                      const struct span *buffer);
int call_end_access(struct call *call, struct open_file *file, struct access_form form,
                    struct status *status);
