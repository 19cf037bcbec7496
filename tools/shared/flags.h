/* The flags of a command, declared once for its parser and for its -help. A flag may have one dash
 * or two. Every command knows -help and -version, which print and exit. */
#pragma once

#include "base/diag.h"
#include "base/text.h"

/* By the type of the field that a flag sets. */
enum command_flag_kind {
    TAKES_TEXT,    /* const char * */
    TAKES_LIST,    /* text_list, to which each use adds a word of the command line */
    TAKES_COUNT,   /* int, from 1 */
    TAKES_SECONDS, /* double, above 0 */
    TAKES_NOTHING, /* bool */
};

struct command_flag {
    const char *name, *argument, *help;
    enum command_flag_kind kind;
    size_t offset;
};

struct command_syntax {
    const char *before, *after;       /* the help around the flags; `after` may be null */
    const struct command_flag *flags; /* ends with a null name */
    bool passes_unknown_flags;
};

/* `words` ends with null. Those that are no flags of the command's go to `rest`, and so do a "--"
 * and all that follow it. */
bool flags_parse(const struct command_syntax *syntax, void *fields, char *const *words,
                 text_list *rest, struct diag *diag);
