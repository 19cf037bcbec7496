/* A sweep: what was asked for, its points, and their results.
 *
 * A point's result is stored twice. Its folder has the exact record. The table lists the points
 * that are done, for people and their spreadsheets; no number is ever read back from it. */
#pragma once

#include "base/diag.h"
#include "base/name_table.h"
#include "base/text.h"

enum { MAX_POINTS = 100000, MAX_VARIABLES = 16 };

enum variable_kind {
    VARIES_FLAG,   /* of smpirun's */
    VARIES_OPTION, /* a key of --cfg */
    VARIES_CHANGE, /* of the platform, as with -set */
    VARIES_TEXT,   /* only stands in the command, as {name} */
};

struct variable_value {
    const char *text;
    size_t position; /* among those of its variable */
};

struct variable {
    char *name;
    enum variable_kind kind;
    VECTOR(struct variable_value *) values; /* those listed, then others that the table holds */
    struct name_table by_text;
};

struct result {
    int status;
    double simulated_time; /* NaN if the point has failed */
    double real_seconds;
    char *error; /* empty unless it has failed */
};

struct sweep_point {
    const char *name; /* of its folder */
    char *folder;
    char *kept_in; /* if its result is in the folder of another table, of which this is a copy */
    const struct variable_value **values; /* one for each variable */
    bool is_done;
    struct result result;
    double speed_up, efficiency; /* NaN where they have no meaning */
    text_list notes;             /* in the columns that the user has added to the table */
};

typedef VECTOR(struct sweep_point *) point_list;

struct sweep {
    /* From the command line. */
    VECTOR(struct variable) variables;
    text_list command; /* smpirun's arguments, with their {names} */
    text_list own_words, lists, sbatch_options;
    const char *table_path, *input, *task;
    int width, tasks;
    double time_limit;
    bool retries, restarts, is_separate, uses_slurm, only_lists;

    char *page_path, *folder;
    const struct variable *ranks; /* null if they do not vary */
    point_list listed;            /* the product of the lists; the last one varies fastest */
    point_list earlier;           /* in the table, but not in the product */
    struct name_table by_name;
    text_list note_headings;
};

/* Each of these adds what is new, and returns what exists. */
const struct variable_value *variable_value(struct variable *variable, const char *text);
struct sweep_point *sweep_point(struct sweep *sweep, const struct variable_value *const *values,
                                point_list *list);

void sweep_list_points(struct sweep *sweep);
/* The earlier points and the listed ones that are done, or are not. The caller frees the list. */
point_list sweep_points(const struct sweep *sweep, bool are_done);

/* "np=16, c.bw=1GBps", without `skipped`, which may be null. The caller frees these texts. */
char *point_label(const struct sweep *sweep, const struct sweep_point *point,
                  const struct variable *skipped);
char *point_file(const struct sweep_point *point, const char *name);

/* Succeeds if it exists. */
bool make_folder(const char *path, struct diag *diag);

static inline bool point_has_failed(const struct sweep_point *point)
{
    return *point->result.error != '\0';
}
