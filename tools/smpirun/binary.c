#include "binary.h"

#include "base/text.h"
#include "shared/program_path.h"

#include <elf.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_NAMES_SHOWN = 6 };

#define REBUILD "build it again with smpicc, smpicxx or smpif90"

struct binary {
    char *path;
    const char *bytes; /* null unless it is a 64-bit ELF file */
    size_t size;
    const Elf64_Phdr *segments;
    size_t segment_count;
};

static struct binary open_binary(const char *name)
{
    struct binary binary = {locate_program(name)};
    int fd = binary.path && is_executable_file(binary.path) ? open(binary.path, O_RDONLY) : -1;
    if (fd < 0)
        return binary;
    size_t size = (size_t)lseek(fd, 0, SEEK_END);
    const Elf64_Ehdr *header = mmap(NULL, size, PROT_READ, MAP_PRIVATE, fd, 0);
    close(fd);
    if (header == MAP_FAILED)
        return binary;
    if (size < sizeof *header || memcmp(header->e_ident, ELFMAG, SELFMAG) != 0 ||
        header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_phoff > size ||
        header->e_phnum > (size - header->e_phoff) / sizeof(Elf64_Phdr)) {
        munmap((void *)header, size);
        return binary;
    }
    const char *bytes = (const char *)header;
    return (struct binary){binary.path, bytes, size, (const Elf64_Phdr *)(bytes + header->e_phoff),
                           header->e_phnum};
}

static void close_binary(struct binary *binary)
{
    if (binary->bytes)
        munmap((void *)binary->bytes, binary->size);
    memory_free(binary->path);
}

static bool is_dynamic(const struct binary *binary)
{
    for (size_t i = 0; i < binary->segment_count; i++)
        if (binary->segments[i].p_type == PT_INTERP)
            return true;
    return false;
}

/* Among its constants, which stripping leaves. */
static bool holds_text(const struct binary *binary, const char *text)
{
    for (size_t i = 0; i < binary->segment_count; i++) {
        const Elf64_Phdr *segment = &binary->segments[i];
        if (segment->p_type == PT_LOAD && !(segment->p_flags & PF_W) &&
            segment->p_offset <= binary->size &&
            segment->p_filesz <= binary->size - segment->p_offset &&
            memmem(binary->bytes + segment->p_offset, segment->p_filesz, text, strlen(text)))
            return true;
    }
    return false;
}

static const char *program_behind_env(const text_list *command)
{
    size_t i = 0;
    if (text_equals(basename(command->items[0]), "env"))
        do
            i++;
        while (i < command->count && (*command->items[i] == '-' || strchr(command->items[i], '=')));
    return command->items[i < command->count ? i : 0];
}

bool binary_check(const text_list *command, struct diag *diag)
{
    const char *name = program_behind_env(command);
    struct binary binary = open_binary(name);
    /* The names of settings that MPICH and Open MPI read when they start. */
    bool holds_mpi = holds_text(&binary, "MPICH_ASYNC_PROGRESS") && holds_text(&binary, "MPID_");
    holds_mpi = holds_mpi || holds_text(&binary, "ompi_mpi_init: ");
    holds_mpi = holds_mpi || (!is_dynamic(&binary) && holds_text(&binary, "MPI_Init"));
    close_binary(&binary);
    if (!holds_mpi)
        return true;
    diag_error(diag, COMMAND_LINE,
               "%s is linked statically with its MPI library, which Maquette "
               "cannot replace",
               name);
    return diag_hint(diag, "link it with smpicc or with MPICH's shared library, without -static");
}

/* What `ldd -r` prints. The loader then runs none of the program. */
static FILE *trace_loading(const char *path, pid_t *child)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return NULL;
    *child = fork();
    if (*child == 0) {
        dup2(ends[1], STDOUT_FILENO);
        dup2(ends[1], STDERR_FILENO);
        setenv("LD_TRACE_LOADED_OBJECTS", "1", true);
        setenv("LD_WARN", "1", true);
        execl(path, path, NULL);
        _exit(EXIT_CANNOT_EXECUTE);
    }
    close(ends[1]);
    return fdopen(ends[0], "r");
}

struct missing {
    char *names;
    int count;
};

static void note_missing(struct missing *missing, const char *name)
{
    if (++missing->count <= MAX_NAMES_SHOWN)
        text_append(&missing->names, "%s%.*s", missing->names ? ", " : "",
                    (int)strcspn(name, " ,\t\n"), name);
    else if (missing->count == MAX_NAMES_SHOWN + 1)
        text_append(&missing->names, " and more");
}

struct unmet_needs {
    struct missing libraries, symbols;
    bool is_for_open_mpi;
};

static struct unmet_needs read_needs(FILE *trace)
{
    struct unmet_needs needs = {0};
    char *line = NULL;
    size_t room = 0;
    while (getline(&line, &room, trace) > 0) {
        const char *symbol = text_after(line, "undefined symbol: ");
        if (strstr(line, " => not found"))
            note_missing(&needs.libraries, text_trim(line));
        if (!symbol)
            continue;
        note_missing(&needs.symbols, symbol);
        needs.is_for_open_mpi |= text_after(symbol, "ompi_") != NULL;
    }
    free(line);
    return needs;
}

static void explain(const char *name, const struct unmet_needs *needs, struct diag *diag)
{
    const char *libraries = needs->libraries.names;
    if (needs->is_for_open_mpi ||
        (libraries && (strstr(libraries, "libmpi.so.40") || strstr(libraries, "openmpi")))) {
        diag_error(diag, COMMAND_LINE, "%s was built for another MPI library (Open MPI)", name);
        diag_hint(diag, "install its build for MPICH, or " REBUILD);
    } else if (libraries) {
        diag_error(diag, COMMAND_LINE, "%s needs libraries that are not found: %s", name,
                   libraries);
        diag_hint(diag, "install them, or name their folder in LD_LIBRARY_PATH");
    } else {
        diag_error(diag, COMMAND_LINE,
                   "%s needs symbols that neither Maquette nor its libraries "
                   "have: %s",
                   name, needs->symbols.names);
        diag_hint(diag, "Maquette has MPI 4.0: " REBUILD ", so that it configures for that");
    }
}

static bool explain_if_lacking(const char *name, struct diag *diag)
{
    struct binary binary = open_binary(name);
    pid_t child = -1;
    FILE *trace = is_dynamic(&binary) ? trace_loading(binary.path, &child) : NULL;
    close_binary(&binary);
    if (!trace)
        return false;
    struct unmet_needs needs = read_needs(trace);
    fclose(trace);
    if (child > 0)
        waitpid(child, NULL, 0);
    bool lacks = needs.libraries.count + needs.symbols.count > 0;
    if (lacks)
        explain(name, &needs, diag);
    memory_free(needs.libraries.names);
    memory_free(needs.symbols.names);
    return lacks;
}

bool binary_explain_no_start(const text_list *command, struct diag *diag)
{
    vector_each (word, command)
        if (explain_if_lacking(*word, diag))
            return true;
    char *path = locate_program(command->items[0]);
    if (path && is_executable_file(path)) {
        diag_error(diag, COMMAND_LINE, "%s has not started its program: nothing was simulated",
                   command->items[0]);
        diag_hint(diag, "give smpirun the program itself, to learn what it lacks");
    }
    memory_free(path);
    return false;
}
