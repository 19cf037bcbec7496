#include "smpi/api/infos.h"

#include "base/text.h"
#include "smpi/api/spawn.h"

#include <sys/utsname.h>
#include <unistd.h>

static struct info *environment_of(const struct rank *rank)
{
    struct map *environments = &job_of(rank)->environments;
    struct info *info = map_get(environments, (uint64_t)rank->process.index);
    if (!info) {
        info = info_of_environment(rank);
        map_set(environments, (uint64_t)rank->process.index, info);
    }
    return info;
}

bool check_info(struct call *call, const char *name, MPI_Info handle, struct info **info)
{
    *info = handle == MPI_INFO_ENV ? environment_of(call->rank)
                                   : call_object(call, HANDLE_INFO, handle);
    return *info ||
           REJECT(handle, call, name, handle, handle == MPI_INFO_NULL ? MPI_ERR_ARG : MPI_ERR_INFO);
}

bool check_hints(struct call *call, const char *name, MPI_Info handle, struct info **info)
{
    *info = NULL;
    return handle == MPI_INFO_NULL || check_info(call, name, handle, info);
}

static bool check_text(struct call *call, const char *name, const char *text, size_t shortest,
                       size_t longest, int error)
{
    size_t length = text ? strnlen(text, longest + 1) : 0;
    if (!text)
        call_fail(call, error, "%s is a null pointer", name);
    else if (length < shortest || length > longest)
        call_fail(call, error, "%s must have %zu to %zu characters", name, shortest, longest);
    return call->error == MPI_SUCCESS;
}

bool check_info_key(struct call *call, const char *name, const char *key)
{
    return check_text(call, name, key, 1, MPI_MAX_INFO_KEY, MPI_ERR_INFO_KEY);
}

bool check_info_value(struct call *call, const char *name, const char *value)
{
    return check_pointer(call, name, value) &&
           check_text(call, name, value, 0, MPI_MAX_INFO_VAL, MPI_ERR_INFO_VALUE);
}

/* A value that is too long is left out: a program's buffers would not hold it. */
static void set_and_free(struct info *info, const char *key, char *value)
{
    if (value && strlen(value) <= MPI_MAX_INFO_VAL)
        info_set(info, key, value);
    memory_free(value);
}

struct info *info_of_environment(const struct rank *rank)
{
    const struct application *spawned = application_of(rank);
    const struct program *program = spawned ? &spawned->program : job_of(rank)->program;
    struct info *info = info_copy(NULL);
    set_and_free(info, "command", text_copy(program->argv[0]));
    char *arguments = NULL;
    for (int i = 1; i < program->argc; i++)
        text_append(&arguments, "%s%s", i > 1 ? " " : "", program->argv[i]);
    set_and_free(info, "argv", arguments);
    set_and_free(info, "maxprocs", text_format("%d", comm_world(rank)->comm->size));
    info_set(info, "host", rank_host_name(rank).text);
    struct utsname system;
    if (uname(&system) == 0)
        info_set(info, "arch", system.machine);
    char directory[MPI_MAX_INFO_VAL + 1];
    if (getcwd(directory, sizeof directory))
        info_set(info, "wdir", directory);
    return info;
}

int call_delete_info(struct call *call, struct info *info, const char *key)
{
    return info_delete(info, key) ? MPI_SUCCESS
                                  : call_fail(call, MPI_ERR_INFO_NOKEY, "\"%s\" is not set", key);
}

int call_get_nth_key(struct call *call, const struct info *info, int n, char *key)
{
    if (n < 0 || (size_t)n >= info->entries.count)
        return call_fail(call, MPI_ERR_ARG, "n is %d, and info has %zu keys", n,
                         info->entries.count);
    copy_name(key, MPI_MAX_INFO_KEY + 1, info->entries.items[n].key);
    return MPI_SUCCESS;
}

bool copy_info_value(const struct info *info, const char *key, int64_t room, char *value,
                     int *whole_size)
{
    const char *found = info_get(info, key);
    if (found)
        *whole_size = snprintf(value, (size_t)room, "%s", found) + 1;
    return found;
}

bool measure_info_value(const struct info *info, const char *key, int *length)
{
    const char *found = info_get(info, key);
    if (found)
        *length = (int)strlen(found);
    return found;
}
