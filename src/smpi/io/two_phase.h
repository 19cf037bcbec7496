/* Collective access. Ranks first gather each other's ranges. If these interleave, the part of the
 * file that they span is split evenly between aggregators, one for each host, and each serves its
 * domain a window at a time: the ranks' data travel to it or from it, and it alone uses the
 * storage.
 *
 * The last rank to come plans all that and moves all the bytes, so the messages only take time. */
#pragma once

#include "smpi/io/access.h"

/* Never blocks. The access must stay in place until two_phase_finish() has returned. */
struct meeting *two_phase_join(struct file_access *access);
/* Blocks the running actor, and leaves the outcome in the access. */
void two_phase_finish(struct file_access *access, struct meeting *meeting);
