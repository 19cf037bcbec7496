/* The info of a communicator, and the split by hardware that info guides. */
#pragma once

#include "smpi/api/communicators.h"
#include "smpi/core/info.h"

/* A null endpoint, as of a rank that got no communicator, is left alone. */
void endpoint_keep_hints(struct endpoint *endpoint, const struct info *info);
struct info *info_of_endpoint(const struct endpoint *endpoint);

/* An unguided split writes the kind of hardware that it chose into `info`, if there is one. */
int call_split_by_type(struct call *call, int type, int key, struct info *info,
                       struct endpoint **part);
