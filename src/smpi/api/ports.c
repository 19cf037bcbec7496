#include "smpi/api/ports.h"

#include "base/list.h"
#include "base/units.h"
#include "smpi/api/collectives.h"
#include "smpi/core/poll.h"

#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <sys/socket.h>

#define PORT_PREFIX "maquette-port-"

enum { USUAL_TIMEOUT_SECONDS = 180 }; /* as in MPICH */
enum role { SERVER, CLIENT, ROLES };

/* A root that waits at a port. */
struct visitor {
    struct list_node in_queue;
    struct rank *rank, *partner;
    bool is_waiting;
};

struct port {
    struct list_node *queues[ROLES]; /* at most one is not empty */
};

struct directory {
    struct map ports;    /* by number */
    struct map services; /* by the digest of a name: an info object of the names that have it */
    uint64_t ports_opened;
    int waiting_joiners;
};

static struct directory *directory_of(const struct call *call)
{
    struct job *job = job_of(call->rank);
    if (!job->directory)
        job->directory = memory_zeroed(1, sizeof *job->directory);
    return job->directory;
}

void call_open_port(struct call *call, char *name)
{
    struct directory *directory = directory_of(call);
    map_set(&directory->ports, ++directory->ports_opened, memory_zeroed(1, sizeof(struct port)));
    snprintf(name, MPI_MAX_PORT_NAME, PORT_PREFIX "%lu", directory->ports_opened);
}

static uint64_t number_of_port(const char *name)
{
    if (strncmp(name, PORT_PREFIX, strlen(PORT_PREFIX)) != 0)
        return 0;
    char *end = NULL;
    uint64_t number = strtoul(name + strlen(PORT_PREFIX), &end, 10);
    return *end ? 0 : number;
}

static struct port *find_port(struct call *call, const char *name)
{
    if (!check_pointer(call, "port_name", name))
        return NULL;
    struct port *port = map_get(&directory_of(call)->ports, number_of_port(name));
    if (!port)
        call_fail(call, MPI_ERR_PORT, "no rank of this run has a port \"%.*s\" open",
                  MPI_MAX_PORT_NAME, name);
    return port;
}

/* Ends the wait of the oldest in the queue, and returns its rank. */
static struct rank *dismiss(struct list_node **queue, struct rank *partner)
{
    struct visitor *visitor = CONTAINER_OF(*queue, struct visitor, in_queue);
    list_remove(queue, &visitor->in_queue);
    visitor->partner = partner;
    visitor->is_waiting = false;
    rank_notify(visitor->rank);
    return visitor->rank;
}

int call_close_port(struct call *call, const char *name)
{
    call_resume(call);
    struct port *port = find_port(call, name);
    if (!port)
        return call->error;
    for (int role = 0; role < ROLES; role++)
        while (port->queues[role])
            dismiss(&port->queues[role], NULL);
    map_set(&directory_of(call)->ports, number_of_port(name), NULL);
    memory_free(port);
    return MPI_SUCCESS;
}

/* Null after a failure. */
static struct rank *find_partner(struct call *call, const char *name, enum role role,
                                 const char *timeout)
{
    struct sim *sim = &call->rank->world->sim;
    double patience = role == CLIENT ? USUAL_TIMEOUT_SECONDS : INFINITY;
    if (timeout && !units_parse(timeout, UNITS_TIME, &patience)) {
        call_fail(call, MPI_ERR_INFO_VALUE, "timeout is \"%s\", which is no time", timeout);
        return NULL;
    }
    call_resume(call);
    struct port *port = find_port(call, name);
    if (!port)
        return NULL;
    if (port->queues[!role])
        return dismiss(&port->queues[!role], call->rank);

    struct visitor visitor = {.rank = call->rank, .is_waiting = true};
    list_append(&port->queues[role], &visitor.in_queue);
    double deadline = sim->now + patience;
    while (visitor.is_waiting && !sim_is_due(sim, deadline))
        rank_listen(call->rank, deadline);
    if (visitor.is_waiting)
        list_remove(&port->queues[role], &visitor.in_queue);
    if (!visitor.partner)
        call_fail(call, MPI_ERR_PORT, "%s",
                  visitor.is_waiting ? "nobody accepted within the timeout"
                                     : "the port was closed");
    return visitor.partner;
}

static int meet_at_port(struct call *call, const char *name, enum role role, const char *timeout,
                        int root, struct endpoint **result)
{
    struct rank *partner =
        call->endpoint->rank == root ? find_partner(call, name, role, timeout) : NULL;
    return call_connect_through(call, call->endpoint, root, partner, result);
}

int call_accept(struct call *call, const char *name, int root, struct endpoint **result)
{
    return meet_at_port(call, name, SERVER, NULL, root, result);
}

int call_connect(struct call *call, const char *name, const struct info *info, int root,
                 struct endpoint **result)
{
    return meet_at_port(call, name, CLIENT, info_get(info, "timeout"), root, result);
}

/* Each end writes who it is. A blocking read would stop every rank, so the first to come waits in
 * the simulation, and the second wakes it. */
static struct rank *find_other_end(struct call *call, int socket)
{
    enum { DELIVERY_MILLISECONDS = 50 };
    struct directory *directory = directory_of(call);
    struct world *world = call->rank->world;
    struct greeting {
        const struct world *world; /* tells this run from another */
        int64_t rank;
    } greeting = {world, call->rank->process.index};
    if (send(socket, &greeting, sizeof greeting, MSG_NOSIGNAL) != sizeof greeting) {
        call_fail(call, MPI_ERR_OTHER, "cannot write to fd: %s", strerror(errno));
        return NULL;
    }
    struct pollfd input = {socket, POLLIN};
    while (poll(&input, 1, directory->waiting_joiners > 0 ? DELIVERY_MILLISECONDS : 0) <= 0) {
        directory->waiting_joiners++;
        rank_listen(call->rank, INFINITY);
        directory->waiting_joiners--;
    }
    if (recv(socket, &greeting, sizeof greeting, MSG_DONTWAIT) != sizeof greeting ||
        greeting.world != world || greeting.rank < 0 || greeting.rank >= world->size) {
        call_fail(call, MPI_ERR_OTHER, "the other end of fd is no rank of this run in this call");
        return NULL;
    }
    rank_notify(&world->ranks[greeting.rank]);
    return &world->ranks[greeting.rank];
}

int call_join(struct call *call, int socket, struct endpoint **result)
{
    struct rank *partner = find_other_end(call, socket);
    call->endpoint = comm_self(call->rank);
    return call_connect_through(call, call->endpoint, 0, partner, result);
}

void call_disconnect(struct call *call)
{
    struct coll_args nothing = vector_args(span_phantom(0), span_phantom(0), NULL, 0);
    call_collective(call, (struct coll_form){NULL}, COLL_BARRIER, &nothing);
    comm_unref(call->endpoint->comm);
}

static uint64_t key_of(const char *service)
{
    return map_key_of_bytes(service, strlen(service));
}

static struct info *services_like(const struct call *call, const char *service)
{
    return map_get(&directory_of(call)->services, key_of(service));
}

int call_publish(struct call *call, const char *service, const char *port)
{
    call_resume(call);
    struct info *alike = services_like(call, service);
    if (info_get(alike, service))
        return call_fail(call, MPI_ERR_SERVICE, "\"%.200s\" is published already", service);
    if (strlen(port) >= MPI_MAX_PORT_NAME)
        return call_fail(call, MPI_ERR_PORT, "port_name is too long for MPI_MAX_PORT_NAME");
    if (!alike)
        map_set(&directory_of(call)->services, key_of(service), alike = info_copy(NULL));
    info_set(alike, service, port);
    return MPI_SUCCESS;
}

int call_unpublish(struct call *call, const char *service, const char *port)
{
    call_resume(call);
    struct info *alike = services_like(call, service);
    const char *published = info_get(alike, service);
    if (!published || strcmp(published, port) != 0)
        return call_fail(call, MPI_ERR_SERVICE, "\"%.200s\" is not published with this port",
                         service);
    info_delete(alike, service);
    if (alike->entries.count == 0) {
        map_set(&directory_of(call)->services, key_of(service), NULL);
        info_free(alike);
    }
    return MPI_SUCCESS;
}

int call_look_up(struct call *call, const char *service, char *port)
{
    /* Programs retry until the name is there, so time must pass, and others must run. */
    const double round_trip_seconds = 1e-4;
    actor_sleep(&call->rank->actor, round_trip_seconds);
    call_resume(call);
    const char *published = info_get(services_like(call, service), service);
    if (!published)
        return call_fail(call, MPI_ERR_NAME, "\"%.200s\" is not published", service);
    copy_name(port, MPI_MAX_PORT_NAME, published);
    return MPI_SUCCESS;
}
