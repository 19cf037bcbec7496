/* Sets and tells which parts of a file a rank sees, and in which representation. */
#pragma once

#include "smpi/api/files.h"

int call_set_view(struct call *call, struct open_file *file, MPI_Offset displacement,
                  const struct datatype *etype, const struct datatype *filetype,
                  const char *datarep_name, const struct info *info);
/* What MPI_File_get_view gives for one of the view's types: a new reference. */
const struct datatype *view_type_for_program(const struct datatype *type);
int call_get_file_extent(struct call *call, const struct open_file *file,
                         const struct datatype *type, int64_t *extent);
