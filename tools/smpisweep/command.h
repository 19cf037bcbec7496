/* The run of smpirun that a point stands for. */
#pragma once

#include "base/command_line.h"
#include "sweep.h"

struct command {
    text_list words;      /* the first is smpirun's path */
    struct launch launch; /* as smpirun will understand them */
    char *program;        /* its file; null if there is none */
    char *input;          /* null if there is none */
};

/* Fills zeroed memory, to be destroyed even after a failure. */
bool command_make(struct command *command, const struct sweep *sweep,
                  const struct sweep_point *point, struct diag *diag);
void command_destroy(struct command *command);
/* For a shell. The caller frees it. */
char *command_text(const struct command *command);

/* Refuses a sweep with a point that smpirun would refuse before it starts the program. */
bool commands_check(const struct sweep *sweep, struct diag *diag);

/* What a result depends on, as far as we can know. Each is a digest, in hexadecimal. */
struct inputs {
    char command[17]; /* as it was typed, with the point's values */
    char files[17];   /* the contents of the program, platform, input and files of options */
};

/* A file is read once, however many points name it. */
struct inputs command_inputs(const struct sweep *sweep, const struct sweep_point *point);
