/* A collective call as a line of a time-independent trace, and back. */
#pragma once

#include "report/trace/action.h"
#include "smpi/colls/collective.h"

/* False unless replaying the action would send the same messages. All ranks get the same answer. */
bool collective_to_action(const struct collective *collective, struct action *action,
                          action_lists *lists);
/* Its buffers hold no data. It uses the action's lists, and `starts`. */
struct collective collective_of_action(const struct action *action, struct endpoint *endpoint,
                                       action_lists *starts);
