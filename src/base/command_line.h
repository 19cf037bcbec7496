/* smpirun's command line. Its flags are declared once, for the parser and for --help. */
#pragma once

#include "base/config.h"
#include "base/text.h"

enum launch_action {
    LAUNCH_RUN,
    LAUNCH_DESCRIBE,
    LAUNCH_HELP,
    LAUNCH_HELP_COLLECTIVES,
    LAUNCH_VERSION
};

/* Its texts point into the words that it was parsed from. */
struct launch {
    enum launch_action action;
    struct config config;
    const char *platform, *bandwidth, *latency, *defaults; /* null if not given */
    const char *route[2], *graphviz, *wrapper;             /* likewise */
    text_list changes;                                     /* of -set */
    text_list reports;
    bool explains;
    text_list our_words; /* enough to parse it again, but for: */
    text_list program;   /* its name and its arguments */
};

/* Fills zeroed memory, and completes the settings. */
bool launch_parse(struct launch *launch, char *const *words, size_t count, struct diag *diag);
void launch_destroy(struct launch *launch);

enum flag_effect {
    FLAG_SETS_OPTION, /* `detail` is the key; without an argument, the whole setting */
    FLAG_SETS_TEXT, /* `position` is the offset of the field; without an argument, it gets `detail`
                     */
    FLAG_SETS_PAIR, /* likewise, for two arguments */
    FLAG_ADDS_TEXT, /* likewise, for a list */
    FLAG_TURNS_ON,  /* likewise, for a bool and no argument */
    FLAG_ACTS,      /* `position` is the action */
    FLAG_IS_INERT,  /* `detail` is why */
    FLAG_IS_UNAVAILABLE, /* `detail` is what is missing */
};

struct flag {
    const char *name, *other_name;
    const char *argument; /* its name in the help, if it takes one */
    enum flag_effect effect;
    const char *detail;
    size_t position;
    const char *help;
};

/* Ends with a null name. */
extern const struct flag launch_flags[];
