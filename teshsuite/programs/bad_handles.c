// usage: bad_handles < mpi_functions.h
// Gives every function each kind of bad handle, in each place that takes a handle, among good
// arguments. Prints the calls that do not answer with an error that names them and the argument.
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier)
#include "check.h"

#include <dlfcn.h>
#include <fnmatch.h>
#include <stdint.h>
#include <string.h>

enum { MOST_PARAMETERS = 14, CELL_WORDS = 256 };

// On x86-64, any function of integers and pointers can be called so.
typedef intptr_t word;
typedef int any_call(word, word, word, word, word, word, word, word, word, word, word, word, word,
                     word);

struct kind {
    const char *type;
    int error;
    word good, stale;
};

struct parameter {
    char type[64], name[64];
    int is_pointer, is_array;
    const struct kind *kind; // null unless it is a handle
};

struct function {
    char name[64];
    struct parameter parameters[MOST_PARAMETERS];
    int count;
};

enum { COMM, GROUP, TYPE, OP, INFO, WIN, HANDLER, REQUEST, MESSAGE, SESSION, FILES, KEYVAL, KINDS };

static struct kind kinds[KINDS] = {
    [COMM] = {"MPI_Comm", MPI_ERR_COMM},
    [GROUP] = {"MPI_Group", MPI_ERR_GROUP},
    [TYPE] = {"MPI_Datatype", MPI_ERR_TYPE, MPI_INT},
    [OP] = {"MPI_Op", MPI_ERR_OP, MPI_SUM},
    [INFO] = {"MPI_Info", MPI_ERR_INFO, MPI_INFO_ENV},
    [WIN] = {"MPI_Win", MPI_ERR_WIN},
    [HANDLER] = {"MPI_Errhandler", MPI_ERR_ARG, MPI_ERRORS_RETURN},
    [REQUEST] = {"MPI_Request", MPI_ERR_REQUEST, MPI_REQUEST_NULL},
    [MESSAGE] = {"MPI_Message", MPI_ERR_REQUEST, MPI_MESSAGE_NO_PROC},
    [SESSION] = {"MPI_Session", MPI_ERR_SESSION},
    [FILES] = {"MPI_File", MPI_ERR_FILE},
    [KEYVAL] = {"keyval", MPI_ERR_KEYVAL},
};
static MPI_Comm intercomm;

static void nothing(void)
{
}

// One object stays good. Another is freed, and a third may take its place.
#define MAKE(kind, type, create, destroy)                                                          \
    for (int turn = 0; turn < 2; turn++) {                                                         \
        type made;                                                                                 \
        CHECK((create) == MPI_SUCCESS);                                                            \
        if (turn == 0) {                                                                           \
            kinds[kind].stale = (word)made;                                                        \
            CHECK((destroy) == MPI_SUCCESS);                                                       \
        } else if (!kinds[kind].good) {                                                            \
            kinds[kind].good = (word)made;                                                         \
        }                                                                                          \
    }

static void make_objects(void)
{
    static int cells[CELL_WORDS];
    MPI_Comm self = MPI_COMM_SELF;
    MPI_Info none = MPI_INFO_NULL;
    MPI_Group own = MPI_GROUP_NULL;
    MPI_Comm_group(self, &own);
    MAKE(COMM, MPI_Comm, MPI_Cart_create(self, 1, (int[]){1}, (int[]){1}, 0, &made),
         MPI_Comm_free(&made))
    MAKE(GROUP, MPI_Group, MPI_Group_incl(own, 1, (int[]){0}, &made), MPI_Group_free(&made))
    MAKE(TYPE, MPI_Datatype, MPI_Type_dup(MPI_INT, &made), MPI_Type_free(&made))
    MAKE(OP, MPI_Op, MPI_Op_create((MPI_User_function *)nothing, 1, &made), MPI_Op_free(&made))
    MAKE(INFO, MPI_Info, MPI_Info_create(&made), MPI_Info_free(&made))
    MAKE(WIN, MPI_Win, MPI_Win_create(cells, sizeof cells, 1, none, self, &made),
         MPI_Win_free(&made))
    MAKE(HANDLER, MPI_Errhandler,
         MPI_Comm_create_errhandler((MPI_Comm_errhandler_function *)nothing, &made),
         MPI_Errhandler_free(&made))
    MAKE(REQUEST, MPI_Request, MPI_Recv_init(cells, 1, MPI_INT, 0, 0, self, &made),
         MPI_Request_free(&made))
    MAKE(MESSAGE, MPI_Message,
         MPI_Send(cells, 1, MPI_INT, 0, 0, self) | MPI_Mprobe(0, 0, self, &made, MPI_STATUS_IGNORE),
         MPI_Mrecv(cells, 1, MPI_INT, &made, MPI_STATUS_IGNORE))
    MAKE(SESSION, MPI_Session, MPI_Session_init(none, MPI_ERRORS_RETURN, &made),
         MPI_Session_finalize(&made))
    MAKE(FILES, MPI_File,
         MPI_File_open(self, "scratch", MPI_MODE_CREATE | MPI_MODE_RDWR, none, &made),
         MPI_File_close(&made))
    MAKE(KEYVAL, int, MPI_Comm_create_keyval(NULL, NULL, &made, NULL), MPI_Comm_free_keyval(&made))
    MPI_Win_set_errhandler((MPI_Win)kinds[WIN].good, MPI_ERRORS_RETURN);
    MPI_Intercomm_create(self, 0, MPI_COMM_WORLD, 1 - world_rank(), 0, &intercomm);
}

static int matches(const char *text, const char *pattern)
{
    return fnmatch(pattern, text, FNM_EXTMATCH) == 0;
}

static void read_parameter(struct parameter *parameter, const char *text)
{
    text += strspn(text, " ");
    text += matches(text, "const *") ? strlen("const ") : 0;
    sscanf(text, "%63s%*[ *]%63[a-zA-Z0-9_]", parameter->type, parameter->name);
    parameter->is_array = strchr(text, '[') != NULL;
    parameter->is_pointer = parameter->is_array || strchr(text, '*');
    for (int i = 0; i < KINDS; i++)
        if (i == KEYVAL ? matches(parameter->name, "*keyval")
                        : strcmp(parameter->type, kinds[i].type) == 0)
            parameter->kind = &kinds[i];
}

// The conversions of handles return no error.
static int read_function(struct function *function, char *line)
{
    *function = (struct function){0};
    if (sscanf(line, "int %63[a-zA-Z0-9_]", function->name) != 1 ||
        matches(function->name, "@(PMPI*|MPI_T_*|*_c2f|MPI_Abort)"))
        return 0;
    char *rest = strchr(line, '(') + 1;
    for (char *text; rest && (text = strsep(&rest, ","));) {
        CHECK(function->count < MOST_PARAMETERS);
        read_parameter(&function->parameters[function->count++], text);
    }
    return 1;
}

static int is_given_handle(const struct function *function, const struct parameter *parameter)
{
    if (!parameter->kind || !parameter->is_pointer)
        return parameter->kind != NULL;
    if (parameter->is_array)
        return !matches(function->name, "*_get_contents*");
    if (parameter->kind == &kinds[MESSAGE])
        return !matches(function->name, "*probe");
    return matches(function->name, "*_@(free*|close|disconnect|finalize|commit)") ||
           matches(function->name, "MPI_@(Wait*|Test*|Start*|Cancel)");
}

static word good_value(const struct function *function, const struct parameter *parameter)
{
    if (parameter->kind == &kinds[COMM] && matches(function->name, "*_@(remote_*|merge)"))
        return intercomm;
    if (parameter->kind)
        return parameter->kind->good;
    if (strcmp(parameter->type, "char") == 0)
        return 'a';
    if (strcmp(parameter->name, "order") == 0)
        return MPI_ORDER_C;
    return !matches(parameter->name, "*@(rank|root|dest|source|leader|assert)");
}

static int names_call_and_argument(const struct function *function, int place, word bad)
{
    static word cells[MOST_PARAMETERS][CELL_WORDS];
    word a[MOST_PARAMETERS] = {0};
    for (int i = 0; i < function->count; i++) {
        const struct parameter *parameter = &function->parameters[i];
        a[i] = i == place ? bad : good_value(function, parameter);
        if (parameter->is_pointer) {
            memset(cells[i], 0, sizeof cells[i]);
            cells[i][0] = a[i];
            if (parameter->is_array && parameter->kind) // a ring has two neighbours
                memcpy((int *)cells[i] + 1, &a[i], sizeof(int));
            a[i] = (word)cells[i];
        }
    }
    any_call *call = (any_call *)dlsym(RTLD_DEFAULT, function->name);
    int error = call(a[0], a[1], a[2], a[3], a[4], a[5], a[6], a[7], a[8], a[9], a[10], a[11],
                     a[12], a[13]);

    const struct parameter *parameter = &function->parameters[place];
    char text[MPI_MAX_ERROR_STRING];
    char called[64] = "";
    char argument[64] = "";
    MPI_Error_string(error, text, &(int){0});
    // A name that MPI has replaced is the same function as its successor.
    if (sscanf(text, "%*[^(](last in %63[^:]: %63[a-z0-9_]", called, argument) == 2 &&
        error == parameter->kind->error && (any_call *)dlsym(RTLD_DEFAULT, called) == call &&
        strstr(parameter->name, argument))
        return 1;
    printf("%s: %s = %#x gives %s\n", function->name, parameter->name, (unsigned)bad, text);
    return 0;
}

static void try_function(const struct function *function, int *places)
{
    enum { KIND_BITS = 0x3c000000, PREDEFINED = 0x40000000 };
    for (int place = 0; place < function->count; place++) {
        const struct kind *kind = function->parameters[place].kind;
        if (!is_given_handle(function, &function->parameters[place]))
            continue;
        word of_another_kind = kinds[kind == &kinds[GROUP] ? COMM : GROUP].good;
        word nearly_predefined = (kind->stale & KIND_BITS) | PREDEFINED | 0xfff0;
        const word bad[] = {kind->stale, 0x12345678, -2, of_another_kind, nearly_predefined};
        for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
            if (!names_call_and_argument(function, place, bad[i]))
                break;
        ++*places;
    }
}

// An object that another still uses outlives its handle, which must not free it a second time.
static void check_second_frees(void)
{
    MPI_Comm comm = MPI_COMM_NULL;
    MPI_Errhandler handlers[2];
    MPI_Comm_dup(MPI_COMM_SELF, &comm);
    MPI_Comm_create_errhandler((MPI_Comm_errhandler_function *)nothing, handlers);
    MPI_Comm_set_errhandler(comm, handlers[1] = handlers[0]);
    CHECK(!MPI_Errhandler_free(&handlers[0]) && MPI_Errhandler_free(&handlers[1]) == MPI_ERR_ARG);
    MPI_Comm_get_errhandler(comm, handlers);
    CHECK(!MPI_Errhandler_free(handlers) && handlers[0] == MPI_ERRHANDLER_NULL);

    MPI_Datatype types[3];
    MPI_Type_contiguous(2, MPI_INT, types);
    MPI_Type_contiguous(2, types[1] = types[0], &types[2]);
    CHECK(!MPI_Type_free(&types[0]) && MPI_Type_free(&types[1]) == MPI_ERR_TYPE);

    MPI_Group groups[2];
    MPI_Comm_group(comm, groups);
    groups[1] = groups[0];
    CHECK(!MPI_Group_free(&groups[0]) && MPI_Group_free(&groups[1]) == MPI_ERR_GROUP);

    MPI_Request request = MPI_REQUEST_NULL;
    MPI_Comm copy = comm;
    MPI_Recv_init(NULL, 0, MPI_INT, 0, 0, comm, &request);
    CHECK(!MPI_Comm_free(&comm) && MPI_Comm_free(&copy) == MPI_ERR_COMM);
    CHECK(!MPI_Request_free(&request));
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    check_second_frees();
    make_objects();
    int places = 0;
    char line[1024];
    for (struct function function; fgets(line, sizeof line, stdin);)
        if (read_function(&function, line))
            try_function(&function, &places);
    CHECK(world_rank() > 0 || places > 1000);
    return finish();
}
