#include "process/machine_speed.h"

#include "base/map.h"
#include "base/text.h"
#include "process/speed_trial.h"
#include "process/stopwatch.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

/* Leaves out the time for which the real process is not running. */
static double read_running_time(void)
{
    static struct stopwatch watch;
    static double seconds;
    seconds += watch.started ? stopwatch_stop(&watch) : 0;
    stopwatch_start(&watch);
    return seconds;
}

static double measure(void)
{
    struct trial_matrices *matrices = memory_zeroed(1, sizeof *matrices);
    double speed = run_speed_trials(matrices, read_running_time);
    memory_free(matrices);
    double unit = 1;
    while (speed / unit >= 100)
        unit *= 10;
    return (double)(int)(speed / unit + 0.5) * unit;
}

/* A home directory may serve machines of several kinds. */
static uint64_t processor_key(void)
{
    char line[256] = "";
    FILE *file = fopen("/proc/cpuinfo", "re");
    while (file && fgets(line, sizeof line, file) && !text_after(line, "model name"))
        line[0] = '\0';
    if (file)
        fclose(file);
    return map_key_of_bytes(line, strlen(line));
}

/* Null if the user has no home. */
static char *cache_path(void)
{
    const char *cache = getenv("XDG_CACHE_HOME");
    bool has_cache = cache && *cache == '/';
    const char *root = has_cache ? cache : getenv("HOME");
    if (!root)
        return NULL;
    return text_format("%s%s/maquette/host-speed-%016" PRIx64, root, has_cache ? "" : "/.cache",
                       processor_key());
}

static bool read_cache(const char *path, double *speed)
{
    char line[64];
    FILE *file = fopen(path, "re");
    if (!file)
        return false;
    bool valid = fgets(line, sizeof line, file) && text_to_double(line, speed) && *speed > 0;
    fclose(file);
    return valid;
}

/* The file appears whole or not at all, and the first of several simultaneous runs wins. */
static void write_cache(char *path, double speed)
{
    for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
        *slash = '\0';
        mkdir(path, S_IRWXU);
        *slash = '/';
    }
    char *draft = text_format("%s.XXXXXX", path);
    int fd = mkstemp(draft);
    if (fd >= 0) {
        double other = 0;
        if (dprintf(fd, "%.0f\n", speed) > 0 && link(draft, path) != 0 && !read_cache(path, &other))
            rename(draft, path);
        close(fd);
        unlink(draft);
    }
    memory_free(draft);
}

double machine_speed(void)
{
    static double speed;
    if (speed > 0)
        return speed;
    char *path = cache_path();
    if (!path || !read_cache(path, &speed)) {
        double measured = measure();
        if (path)
            write_cache(path, measured);
        if (!path || !read_cache(path, &speed))
            speed = measured;
    }
    memory_free(path);
    return speed;
}
