/* usage: fuzz --TARGET CORPUS [libFuzzer's flags]   Without arguments, lists the targets. */
#include "base/diag.h"
#include "base/text.h"
#include "targets.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes);

__attribute__((visibility("default"))) const char *__asan_default_options(void);

/* libFuzzer looks for leaks after each input, and has one of its own at the end. */
const char *__asan_default_options(void)
{
    return "leak_check_at_exit=0";
}

static const struct fuzz_target *target = fuzz_targets;

static void write_seeds(const char *corpus)
{
    for (size_t i = 0; i < LENGTH(target->seeds) && target->seeds[i]; i++) {
        char *path = text_format("%s/seed-%zu", corpus, i);
        FILE *file = fopen(path, "w");
        if (file) { /* or else we were given one input to try again */
            fputs(target->seeds[i], file);
            fclose(file);
        }
        memory_free(path);
    }
}

int LLVMFuzzerInitialize(const int *argc, char ***argv)
{
    const char *name = *argc > 2 ? text_after((*argv)[1], "--") : NULL;
    for (; target->name && !(name && text_equals(target->name, name)); target++)
        if (!name)
            puts(target->name);
    if (!target->name)
        exit(name ? EXIT_BAD_INPUT : 0);
    write_seeds((*argv)[2]);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes)
{
    char *text = memory_zeroed(bytes + 1, 1);
    target->accepts((struct fuzz_input){memcpy(text, data, bytes), bytes});
    memory_free(text);
    return 0;
}
