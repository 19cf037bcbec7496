#include "sweep.h"

#include "digest.h"

#include <ctype.h>
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

const struct variable_value *variable_value(struct variable *variable, const char *text)
{
    struct variable_value *value = name_table_find(&variable->by_text, text);
    if (value)
        return value;
    value = memory_duplicate(&(struct variable_value){text_copy(text), variable->values.count},
                             sizeof *value);
    name_table_add(&variable->by_text, value);
    vector_push(&variable->values, value);
    return value;
}

/* The values between underscores. Where that cannot be done plainly, a digest tells names apart. */
static char *folder_name(const struct variable_value *const *values, size_t count)
{
    enum { MAX_PLAIN_BYTES = 100 };
    char *name = text_copy("");
    uint64_t digest = DIGEST_START;
    bool is_plain = true;
    for (size_t i = 0; i < count; i++) {
        digest = digest_text(digest, values[i]->text);
        size_t at = strlen(name) + (i > 0);
        text_append(&name, "%s%s", i > 0 ? "_" : "", values[i]->text);
        for (; name[at]; at++) {
            if (isalnum((unsigned char)name[at]) || (at > 0 && strchr(".-", name[at])))
                continue;
            name[at] = '_';
            is_plain = false;
        }
    }
    if (is_plain && strlen(name) <= MAX_PLAIN_BYTES)
        return name;
    name[strnlen(name, MAX_PLAIN_BYTES)] = '\0';
    text_append(&name, "+%012lx", digest_byte(digest, 0) >> 16);
    return name;
}

struct sweep_point *sweep_point(struct sweep *sweep, const struct variable_value *const *values,
                                point_list *list)
{
    size_t count = sweep->variables.count;
    char *name = folder_name(values, count);
    struct sweep_point *point = name_table_find(&sweep->by_name, name);
    if (point) {
        memory_free(name);
        return point;
    }
    point = memory_duplicate(
        &(struct sweep_point){name, text_format("%s/%s", sweep->folder, name),
                              .values = memory_duplicate(values, count * sizeof *values)},
        sizeof *point);
    name_table_add(&sweep->by_name, point);
    vector_push(list, point);
    return point;
}

void sweep_list_points(struct sweep *sweep)
{
    for (size_t number = 0;; number++) {
        const struct variable_value *values[MAX_VARIABLES];
        size_t rest = number;
        for (size_t i = sweep->variables.count; i-- > 0;) {
            const struct variable *variable = &sweep->variables.items[i];
            values[i] = variable->values.items[rest % variable->values.count];
            rest /= variable->values.count;
        }
        if (rest > 0)
            return;
        sweep_point(sweep, values, &sweep->listed);
    }
}

point_list sweep_points(const struct sweep *sweep, bool are_done)
{
    point_list points = {0};
    vector_each (point, &sweep->earlier)
        if ((*point)->is_done == are_done)
            vector_push(&points, *point);
    vector_each (point, &sweep->listed)
        if ((*point)->is_done == are_done)
            vector_push(&points, *point);
    return points;
}

char *point_label(const struct sweep *sweep, const struct sweep_point *point,
                  const struct variable *skipped)
{
    char *label = text_copy("");
    for (size_t i = 0; i < sweep->variables.count; i++)
        if (&sweep->variables.items[i] != skipped)
            text_append(&label, "%s%s=%s", *label ? ", " : "", sweep->variables.items[i].name,
                        point->values[i]->text);
    return label;
}

char *point_file(const struct sweep_point *point, const char *name)
{
    return text_format("%s/%s", point->folder, name);
}

bool make_folder(const char *path, struct diag *diag)
{
    return mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) == 0 || errno == EEXIST ||
           diag_error(diag, COMMAND_LINE, "cannot make the folder %s: %s", path, strerror(errno));
}
