/* smpicc, smpicxx, smpif90 and smpiff: the system's compiler, with our headers and library. The
 * build defines COMPILER, COMPILER_VARIABLE through which users name another, and COMPILER_FLAGS.
 */
#include "base/diag.h"
#include "base/install_path.h"
#include "base/text.h"
#include "base/version.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct wish {
    bool shows, links, checks_addresses, chooses_addressing;
    text_list arguments;
};

static bool is_among(const char *word, const char *const *words)
{
    while (*words && !text_equals(*words, word))
        words++;
    return *words != NULL;
}

#define IS_AMONG(word, ...) is_among(word, (const char *const[]){__VA_ARGS__, NULL})

static bool asks_for_sanitizer(const char *word, const char *name)
{
    return text_after(word, "-fsanitize=") && strstr(word, name);
}

/* The compiler's own word for a flag of ours. */
static char *translated(char *word)
{
    if (text_equals(word, "-compiler-version"))
        return "--version";
    return text_equals(word, "-trace-call-location") ? "-g" : word;
}

static struct wish read_wish(int argc, char **argv)
{
    struct wish wish = {.links = true};
    bool has_input = false;
    for (int i = 1; i < argc; i++) {
        bool wants_compile_info = IS_AMONG(argv[i], "-compile-info", "-compile_info");
        bool wants_info =
            wants_compile_info || IS_AMONG(argv[i], "-show", "-link-info", "-link_info");
        wish.shows |= wants_info;
        wish.links &= !wants_compile_info &&
                      !IS_AMONG(argv[i], "-c", "-S", "-E", "-M", "-MM", "-fsyntax-only");
        wish.checks_addresses |= asks_for_sanitizer(argv[i], "address");
        wish.chooses_addressing |= IS_AMONG(argv[i], "-fPIC", "-fpic", "-fPIE", "-fpie", "-fno-PIC",
                                            "-fno-pic", "-fno-PIE", "-fno-pie", "-no-pie");
        has_input |= argv[i][0] != '-' || !argv[i][1];
        if (!wants_info)
            vector_push(&wish.arguments, translated(argv[i]));
    }
    /* Given a library and nothing else, as after -v, the compiler would try to link. */
    wish.links &= has_input || wish.shows;
    return wish;
}

/* Left alone, clang links the sanitizer's state into the program, where each rank would get a copy.
 * Its shared library is in a folder that the loader does not search. */
static void share_sanitizer(text_list *command, const char *compiler)
{
    char *question = text_format("%s -print-file-name=libclang_rt.asan-x86_64.so", compiler);
    FILE *answer = popen(question, "r"); // NOLINT(cert-env33-c): the user's own command
    char path[PATH_MAX] = "";
    if (answer && fgets(path, sizeof path, answer) && *path == '/') {
        vector_push(command, "-shared-libasan");
        vector_push(command, text_format("-Wl,-rpath,%.*s", (int)(basename(path) - path), path));
    }
    if (answer)
        pclose(answer);
    memory_free(question);
}

static text_list command_for(const struct wish *wish)
{
    const char *chosen = getenv(COMPILER_VARIABLE);
    const char *compiler = chosen && *chosen ? chosen : COMPILER;
    text_list words = text_split(text_format("%s " COMPILER_FLAGS, compiler), " ");
    text_list command = {0};
    vector_each (word, &words)
        if (**word)
            vector_push(&command, *word);
    vector_free(&words);

    vector_push(&command, text_format("-I%s", install_path("include")));
    /* Or a large frame could step over its stack's guard, into another rank's stack. */
    vector_push(&command, "-fstack-clash-protection");
    /* Or the linker would copy a library's variables, such as stderr, into the program, which could
     * then have no image for each rank. The second flag keeps the optimiser as free as it was. */
    if (!wish->chooses_addressing) {
        vector_push(&command, "-fPIC");
        vector_push(&command, "-fno-semantic-interposition");
    }
    vector_each (argument, &wish->arguments)
        vector_push(&command, *argument);
    if (wish->links) {
        char *libraries = install_path("lib");
        vector_push(&command, text_format("-L%s", libraries));
        vector_push(&command, text_format("-Wl,-rpath,%s", libraries));
        vector_push(&command, "-Wl,-z,now");
        vector_push(&command, "-lmaquette");
        vector_push(&command, "-lm");
        if (wish->checks_addresses)
            share_sanitizer(&command, compiler);
    }
    return command;
}

/* So that a shell reads it back, and CMake too, which wants an option's letters outside the
 * quotes. */
static void print_word(const char *word, FILE *out)
{
    static const char plain[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=,./:@%";
    if (*word && !word[strspn(word, plain)]) {
        fputs(word, out);
        return;
    }
    size_t bare = text_after(word, "-Wl,")                           ? 4
                  : text_after(word, "-I") || text_after(word, "-L") ? 2
                                                                     : 0;
    fprintf(out, "%.*s\"", (int)bare, word);
    for (word += bare; *word; word++)
        fprintf(out, "%s%c", strchr("\"\\$`", *word) ? "\\" : "", *word);
    fputc('"', out);
}

static void print_command(const text_list *command, FILE *out)
{
    for (size_t i = 0; i < command->count; i++) {
        print_word(command->items[i], out);
        fputc(i + 1 < command->count ? ' ' : '\n', out);
    }
}

/* What a flag needs that we lack, or null. */
static const char *missing_for(const char *word)
{
    if (asks_for_sanitizer(word, "thread") || asks_for_sanitizer(word, "memory"))
        return "support for that sanitizer";
    if (IS_AMONG(word, "-fdefault-integer-8", "-finteger-4-integer-8", "-i8"))
        return "Fortran bindings for 8-byte default integers";
    return NULL;
}

static const char help[] =
    "usage: %s [flags] [the compiler's arguments]\n\n"
    "Compiles and links an MPI program for smpirun. It runs " COMPILER "\n"
    "with Maquette's headers and library, and passes every other argument on.\n\n"
    "Flags:\n"
    "  -show, -link-info\n"
    "      Print the command instead of running it.\n"
    "  -compile-info\n"
    "      The same, without the flags for linking.\n"
    "  -version\n"
    "      Print Maquette's version.\n"
    "  -compiler-version\n"
    "      Print the compiler's.\n"
    "  -help, --help\n"
    "      Print this help. With other arguments, it is the compiler's flag.\n\n"
    "Environment:\n"
    "  " COMPILER_VARIABLE "\n"
    "      Another compiler, with any words before or after it.\n"
    "  VERBOSE=1\n"
    "      Print the command on standard error, and run it.\n";

int main(int argc, char **argv)
{
    if (argc == 2 && IS_AMONG(argv[1], "-help", "--help", "-h"))
        return printf(help, program_invocation_short_name) < 0;
    for (int i = 1; i < argc; i++) {
        if (IS_AMONG(argv[i], "-version", "-git-version"))
            return puts(MAQUETTE_VERSION_TEXT) < 0;
        const char *missing = missing_for(argv[i]);
        if (missing) {
            fprintf(stderr, "%s: error: %s is not available: this version lacks %s\n",
                    program_invocation_short_name, argv[i], missing);
            return EXIT_BAD_INPUT;
        }
    }
    struct wish wish = read_wish(argc, argv);
    text_list command = command_for(&wish);
    const char *verbose = getenv("VERBOSE");
    if (wish.shows || (verbose && text_equals(verbose, "1")))
        print_command(&command, wish.shows ? stdout : stderr);
    if (wish.shows)
        return 0;
    vector_push(&command, NULL);
    execvp(command.items[0], command.items);
    fprintf(stderr, "%s: error: cannot run %s: %s\n  hint: install it, or name a compiler in %s\n",
            program_invocation_short_name, command.items[0], strerror(errno), COMPILER_VARIABLE);
    return EXIT_NOT_FOUND;
}
