#include "smpi/api/hybrid.h"

#include "base/text.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

/* Of a list, the first number is that of the outermost regions. */
static int thread_count_in(const char *variable, int otherwise, struct diag *diag)
{
    const char *text = getenv(variable);
    if (!text || !*text)
        return otherwise;
    text_list numbers = text_split(text, ",");
    int64_t count = 0;
    if (!text_to_integer(numbers.items[0], 1, INT_MAX, &count)) {
        diag_notice(diag, COMMAND_LINE, "%s is ignored: \"%.40s\" is not a number of threads",
                    variable, text);
        count = otherwise;
    }
    text_list_free(&numbers);
    return (int)count;
}

void hybrid_prepare(struct teams *teams, const struct launch *launch, struct diag *diag)
{
    teams->has_ample_cores = !launch->platform;
    vector_each (change, &launch->changes)
        teams->has_ample_cores &= !strstr(*change, ".core=");
    teams->default_threads = thread_count_in("OMP_NUM_THREADS", 1, diag);
    teams->most_allowed = thread_count_in("OMP_THREAD_LIMIT", INT_MAX, diag);
    /* A thread pool would outlive its rank's turn. */
    static const char *const variables[] = {"OMP_THREAD_LIMIT", "OMP_NUM_THREADS",
                                            "OPENBLAS_NUM_THREADS"};
    for (size_t i = 0; i < LENGTH(variables); i++)
        setenv(variables[i], "1", true);
}
