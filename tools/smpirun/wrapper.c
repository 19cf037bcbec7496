#include "wrapper.h"

#include "shared/program_path.h"

#include <wordexp.h>

static bool add_wrapper(const char *wrapper, text_list *command, struct diag *diag)
{
    static wordexp_t words;
    if (wordexp(wrapper, &words, WRDE_NOCMD) != 0 || words.we_wordc == 0) {
        diag_error(diag, COMMAND_LINE, "\"%s\" is not a simple command, which -wrapper needs",
                   wrapper);
        return diag_hint(
            diag, "give words and quotes, such as \"valgrind -q\"; put the rest in a script");
    }
    for (size_t i = 0; i < words.we_wordc; i++)
        vector_push(command, words.we_wordv[i]);
    return true;
}

bool wrapper_make_command(const struct launch *launch, text_list *command, struct diag *diag)
{
    static char *path; /* a tool would not look in the working directory, as we do */
    if (launch->wrapper) {
        if (!add_wrapper(launch->wrapper, command, diag))
            return false;
        path = locate_program(launch->program.items[0]);
    }
    vector_each (word, &launch->program)
        vector_push(command, path && word == launch->program.items ? path : *word);
    vector_push(command, NULL);
    return true;
}
