/* Ports, published names and joined sockets: how ranks of one run that share no communicator find
 * each other. A port costs no simulated time; the intercommunicator that it leads to does. */
#pragma once

#include "smpi/api/intercomms.h"
#include "smpi/core/info.h"

void call_open_port(struct call *call, char *name);
int call_close_port(struct call *call, const char *name);
/* Both are collective, and read `name` and `info` at the root only. */
int call_accept(struct call *call, const char *name, int root, struct endpoint **result);
int call_connect(struct call *call, const char *name, const struct info *info, int root,
                 struct endpoint **result);
int call_join(struct call *call, int socket, struct endpoint **result);
/* Waits for all the members, then frees. */
void call_disconnect(struct call *call);

int call_publish(struct call *call, const char *service, const char *port);
int call_unpublish(struct call *call, const char *service, const char *port);
int call_look_up(struct call *call, const char *service, char *port);
