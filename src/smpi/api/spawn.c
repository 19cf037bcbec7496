#include "smpi/api/spawn.h"

#include "base/text.h"
#include "smpi/api/errors.h"
#include "smpi/api/infos.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

/* The ranks of one call. It lasts as long as the run, as they do. */
struct brood {
    struct rank *parent;     /* the root of the call */
    struct comm *to_parents; /* our side of the intercommunicator, kept so that nothing reuses it */
};

const struct application *application_of(const struct rank *rank)
{
    const struct job *job = job_of(rank);
    if (rank->in_world->comm == job->world.comm)
        return NULL;
    return LAST_NOT_ABOVE(job->applications.items, job->applications.count, first_rank,
                          rank->process.index);
}

const int *application_number(const struct rank *rank)
{
    static const int only_one = 0;
    const struct application *application = application_of(rank);
    return application ? application->number : &only_one;
}

static void run_spawned(struct actor *actor)
{
    struct rank *rank = CONTAINER_OF(actor, struct rank, actor);
    struct application application = *application_of(rank);
    record_start(rank);
    process_make_resident(&rank->process);
    if (application.directory && chdir(application.directory) != 0)
        rank_fail(rank, EXIT_RUN_FAILED, "cannot start in %s: %s", application.directory,
                  strerror(errno));
    process_run(&application.program);
}

/* The first of the listed folders that has the command decides, as in a shell. */
/* Valgrind answers for the program only to those who read the link. */
static bool stat_running_program(struct stat *running)
{
    char *path = realpath("/proc/self/exe", NULL);
    bool exists = stat(path ? path : "/proc/self/exe", running) == 0;
    free(path);
    return exists;
}

static bool find_in(const char *folders, const char *command, struct stat *found)
{
    for (const char *folder = folders; folder && *folder;) {
        int length = (int)strcspn(folder, ":");
        char *path = text_format("%.*s/%s", length, folder, command);
        bool exists = length > 0 && stat(path, found) == 0 && S_ISREG(found->st_mode);
        memory_free(path);
        if (exists)
            return true;
        folder += length + (folder[length] == ':');
    }
    return false;
}

static bool check_command(struct call *call, const char *command, const struct info *info)
{
    struct stat found;
    struct stat running;
    if (!check_pointer(call, "command", command))
        return false;
    bool exists = *command == '/' ? stat(command, &found) == 0
                                  : find_in(info_get(info, "path"), command, &found) ||
                                        find_in(info_get(info, "wdir"), command, &found) ||
                                        find_in(".", command, &found) ||
                                        find_in(getenv("PATH"), command, &found);
    if (!exists)
        call_fail(call, MPI_ERR_SPAWN, "cannot find the program \"%.200s\"", command);
    else if (!stat_running_program(&running) || running.st_dev != found.st_dev ||
             running.st_ino != found.st_ino)
        call_fail(call, MPI_ERR_SPAWN,
                  "\"%.200s\" is another program: all the ranks of a simulation share one copy of "
                  "the code, so only the running program can be spawned",
                  command);
    return call->error == MPI_SUCCESS;
}

static bool place(struct call *call, int count, const struct info *info, placement *hosts)
{
    const struct job *job = job_of(call->rank);
    const char *name = info_get(info, "host");
    int host = name ? platform_find_host(job->world.platform, name) : -1;
    if (name && host < 0)
        call_fail(call, MPI_ERR_SPAWN, "the platform has no host \"%s\"", name);
    else if (count > job->world.capacity - job->world.size - (int)hosts->count)
        call_fail(call, MPI_ERR_SPAWN,
                  "the run may have %d ranks in all: raise that with --cfg=smpi/universe-size:N",
                  job->world.capacity);
    for (int i = 0; i < count && call->error == MPI_SUCCESS; i++) {
        size_t slot = ((size_t)job->world.size + hosts->count) % job->universe->count;
        vector_push(hosts, name ? host : job->universe->items[slot]);
    }
    return call->error == MPI_SUCCESS;
}

/* The parent's, unless the info names one. */
static char *directory_for(struct call *call, const struct info *info)
{
    const char *wanted = info_get(info, "wdir");
    char path[PATH_MAX];
    struct stat found;
    if (realpath(wanted ? wanted : ".", path) && stat(path, &found) == 0 && S_ISDIR(found.st_mode))
        return text_copy(path);
    if (wanted)
        call_fail(call, MPI_ERR_SPAWN, "wdir is \"%s\", which is no folder", wanted);
    return NULL;
}

static struct program program_with(const struct call *call, const char *command, char **arguments)
{
    text_list words = {0};
    vector_push(&words, text_copy(command));
    for (; arguments && *arguments; arguments++)
        vector_push(&words, text_copy(*arguments));
    vector_push(&words, NULL);
    return (struct program){job_of(call->rank)->program->main, (int)words.count - 1, words.items};
}

static void add_application(struct call *call, struct spawn_order order, int number,
                            placement *hosts)
{
    struct job *job = job_of(call->rank);
    struct info *info = NULL;
    int first_rank = job->world.size + (int)hosts->count;
    if (!check_hints(call, order.is_multiple ? "array_of_info" : "info", order.infos[number],
                     &info) ||
        !check_range(call, order.is_multiple ? "array_of_maxprocs" : "maxprocs",
                     order.ranks[number], 0, INT_MAX, MPI_ERR_ARG) ||
        !check_command(call, order.commands[number], info) ||
        !place(call, order.ranks[number], info, hosts) || order.ranks[number] == 0)
        return;
    struct program program = program_with(call, order.commands[number],
                                          order.arguments ? order.arguments[number] : NULL);
    vector_push(&job->applications,
                (struct application){program, directory_for(call, info),
                                     memory_duplicate(&number, sizeof number), first_rank});
}

static void forget_applications(struct job *job, size_t kept)
{
    while (job->applications.count > kept) {
        struct application application = vector_pop(&job->applications);
        for (int i = 0; i < application.program.argc; i++)
            memory_free(application.program.argv[i]);
        memory_free(application.program.argv);
        memory_free(application.directory);
        memory_free(application.number);
    }
}

/* Returns the first of the new ranks, or null after a failure. */
static struct rank *start_ranks(struct call *call, struct spawn_order order)
{
    struct job *job = job_of(call->rank);
    size_t earlier = job->applications.count;
    placement hosts = {0};
    call_resume(call);
    if (check_range(call, "count", order.count, 1, INT_MAX, MPI_ERR_ARG) &&
        check_pointer(call, "array_of_commands", order.commands) &&
        check_pointer(call, "array_of_maxprocs", order.ranks) &&
        check_pointer(call, "array_of_info", order.infos))
        for (int number = 0; number < order.count && call->error == MPI_SUCCESS; number++)
            add_application(call, order, number, &hosts);
    if (call->error == MPI_SUCCESS && hosts.count == 0)
        call_fail(call, MPI_ERR_ARG, "maxprocs is 0");

    struct rank *first = NULL;
    if (call->error == MPI_SUCCESS) {
        struct brood *brood = memory_duplicate(&(struct brood){call->rank}, sizeof *brood);
        for (size_t i = earlier; i < job->applications.count; i++)
            job->applications.items[i].brood = brood;
        first = world_add_ranks(&job->world, &hosts)->endpoints[0].owner;
        for (size_t i = 0; i < hosts.count; i++)
            actor_start(&first[i].actor, &job->world.sim, run_spawned);
    } else {
        forget_applications(job, earlier);
    }
    vector_free(&hosts);
    return first;
}

/* Only the root knows how many ranks a call that failed asked for. */
static int64_t ranks_asked_for(struct spawn_order order)
{
    int64_t total = 0;
    for (int number = 0; order.ranks && number < order.count; number++)
        total += max_int64(order.ranks[number], 0);
    return total;
}

int call_spawn(struct call *call, struct spawn_order order, int root, struct endpoint **result,
               int *error_codes)
{
    bool is_root = call->endpoint->rank == root;
    call_connect_through(call, call->endpoint, root, is_root ? start_ranks(call, order) : NULL,
                         result);
    call_resume(call);
    int64_t codes = *result ? (*result)->comm->peer_count : is_root ? ranks_asked_for(order) : 0;
    for (int64_t i = 0; error_codes != MPI_ERRCODES_IGNORE && i < codes; i++)
        error_codes[i] = *result ? MPI_SUCCESS : MPI_ERR_SPAWN;
    return call->error;
}

int call_meet_parents(struct call *call)
{
    struct brood *brood = application_of(call->rank)->brood;
    struct endpoint *own = call->endpoint = comm_world(call->rank);
    struct endpoint *link = NULL;
    if (call_connect_through(call, own, 0, own->rank == 0 ? brood->parent : NULL, &link) !=
            MPI_SUCCESS ||
        comm_handle(call, link) == MPI_COMM_NULL)
        return call->error;
    endpoint_set_name(link, "MPI_COMM_PARENT");
    brood->to_parents = link->comm;
    link->comm->references++;
    return MPI_SUCCESS;
}

MPI_Comm parent_handle(const struct call *call)
{
    const struct application *application = application_of(call->rank);
    if (!application || !application->brood->to_parents)
        return MPI_COMM_NULL;
    struct endpoint *link =
        &application->brood->to_parents->endpoints[comm_world(call->rank)->rank];
    return call_object(call, HANDLE_COMM, link->handle) == link ? link->handle : MPI_COMM_NULL;
}
