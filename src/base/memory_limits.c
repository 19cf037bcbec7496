#include "base/memory_limits.h"

#include "base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

#define CONTROL_GROUPS "/sys/fs/cgroup"

static void lower(struct memory_limit *limit, double bytes, const char *name)
{
    if (bytes < limit->bytes)
        *limit = (struct memory_limit){bytes, name};
}

static double soft_limit(int resource)
{
    struct rlimit limit;
    return getrlimit(resource, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY
               ? (double)limit.rlim_cur
               : INFINITY;
}

struct memory_limit memory_limit_on_addresses(void)
{
    struct memory_limit limit = {INFINITY};
    lower(&limit, soft_limit(RLIMIT_AS), "ulimit -v");
    lower(&limit, soft_limit(RLIMIT_DATA), "ulimit -d");
    return limit;
}

/* The rest of the file's first line that starts so, or null. The caller frees it. */
static char *line_after(const char *path, const char *start)
{
    FILE *file = fopen(path, "re");
    char *line = NULL;
    char *rest = NULL;
    for (size_t room = 0; file && !rest && getline(&line, &room, file) > 0;)
        if (text_after(line, start))
            rest = text_copy(text_trim(line + strlen(start)));
    free(line);
    if (file)
        fclose(file);
    return rest;
}

/* Infinite if there is none, or if it is "max". */
static double number_after(const char *path, const char *start)
{
    char *rest = line_after(path, start);
    char *end = rest;
    double number = rest ? strtod(rest, &end) : 0;
    number = end == rest ? INFINITY : number;
    memory_free(rest);
    return number;
}

/* A batch system or a container may have put it on any of our ancestors. */
static double control_group_limit(const char *file_name)
{
    char *group = line_after("/proc/self/cgroup", "0::");
    double least = INFINITY;
    for (char *end = group ? strchr(group, '\0') : NULL; end; end = strrchr(group, '/')) {
        *end = '\0';
        char *path = text_format(CONTROL_GROUPS "%s/%s", group, file_name);
        least = min_double(least, number_after(path, ""));
        memory_free(path);
    }
    memory_free(group);
    return least;
}

struct memory_limit memory_limit_on_use(void)
{
    enum { KIB = 1024 };
    double swap = number_after("/proc/meminfo", "SwapFree:") * KIB;
    struct memory_limit limit = {number_after("/proc/meminfo", "MemAvailable:") * KIB + swap,
                                 "this machine"};
    lower(&limit,
          control_group_limit("memory.max") +
              min_double(swap, control_group_limit("memory.swap.max")),
          "the control group of this job or container");
    return limit;
}
