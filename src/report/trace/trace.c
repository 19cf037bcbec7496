#include "report/trace/trace.h"

#include <errno.h>
#include <string.h>

enum { MAX_COMMENT_BYTES = 1 << 20 };

static const struct format {
    const char *extension, *default_name;
    struct listener *(*create)(const struct trace_request *request, struct diag *diag);
} formats[] = {
    [TRACE_PAJE] = {".trace", "smpi_simgrid.trace", paje_create},
    [TRACE_TI] = {".txt", "smpi_simgrid.txt", actions_create},
    [TRACE_CHROME] = {".json", "trace.json", chrome_create},
    [TRACE_OTF2] = {".otf2", "trace.otf2", otf2_create},
};

bool trace_is_wanted(const struct config *config)
{
    return (config->tracing || *config->trace_file) && config->trace_mpi;
}

static const struct format *format_of(const struct config *config)
{
    if (config->trace_format != TRACE_BY_NAME)
        return &formats[config->trace_format];
    const char *dot = strrchr(config->trace_file, '.');
    /* Under SimGrid, -trace writes Paje into a file of any name. */
    for (int format = TRACE_CHROME; dot && format <= TRACE_OTF2; format++)
        if (strcasecmp(dot, formats[format].extension) == 0)
            return &formats[format];
    return &formats[TRACE_PAJE];
}

const char *trace_name(const struct config *config)
{
    return *config->trace_file ? config->trace_file : format_of(config)->default_name;
}

static bool add_comment_file(char **comment, const char *name, const char *directory,
                             struct diag *diag)
{
    char *path = text_path(directory, name);
    char *text = memory_zeroed(MAX_COMMENT_BYTES + 2, 1);
    FILE *file = fopen(path, "re");
    bool is_short = file && fread(text, 1, MAX_COMMENT_BYTES + 1, file) <= MAX_COMMENT_BYTES;
    bool is_read = file && !ferror(file);
    if (!is_read || !is_short)
        diag_error(diag, (struct place){name}, "cannot read the trace's comment: %s",
                   is_read ? "it is over 1 MiB long" : strerror(errno));
    text_append(comment, "%s%s", **comment ? "\n" : "", text_trim(text));
    if (file)
        fclose(file);
    memory_free(text);
    memory_free(path);
    return is_read && is_short;
}

struct listener *trace_create(struct trace_request *request, struct diag *diag)
{
    const struct config *config = request->config;
    const struct format *format = format_of(config);
    char *comment = text_copy(config->trace_comment);
    bool has_comment =
        !*config->trace_comment_file ||
        add_comment_file(&comment, config->trace_comment_file, request->directory, diag);
    request->name = trace_name(config);
    request->path = text_path(request->directory, request->name);
    request->comment = comment;
    return has_comment ? format->create(request, diag) : NULL;
}
