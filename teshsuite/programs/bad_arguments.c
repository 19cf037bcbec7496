// Rank 0 calls every function with one argument wrong and the others right. Each call must give the
// error class for that kind of argument, with a text that names the call and the argument. The
// classes are the standard's, unless MPICH 4.0.2 has another for a whole kind of mistake.
#include "bad_arguments.h"
#include "check.h"
#include <regex.h>
#include <stdbool.h>
#include <string.h>

enum kind {
    COMM,
    GROUP,
    DATATYPE,
    OP,
    INFO,
    ERRHANDLER,
    WIN,
    OPEN_FILE,
    SESSION,
    REQUEST,
    MESSAGE,
    KEYVAL,
    KINDS
};

static const struct {
    const char *type;
    int error_class;
    intptr_t null;
    const char *allows_null; // the arguments that may be null, as "function:parameter"
} kinds[KINDS] = {
    {"MPI_Comm", MPI_ERR_COMM, MPI_COMM_NULL, "^$"},
    {"MPI_Group", MPI_ERR_GROUP, MPI_GROUP_NULL, "^$"},
    {"MPI_Datatype", MPI_ERR_TYPE, MPI_DATATYPE_NULL, ":(send|recv)types"},
    {"MPI_Op", MPI_ERR_OP, MPI_OP_NULL, "^$"},
    {"MPI_Info", MPI_ERR_INFO, MPI_INFO_NULL, "^MPI_([^I]|I[^n]|Int)"},
    {"MPI_Errhandler", MPI_ERR_ARG, MPI_ERRHANDLER_NULL, "^$"},
    {"MPI_Win", MPI_ERR_WIN, MPI_WIN_NULL, "^$"},
    {"MPI_File", MPI_ERR_FILE, 0, "errhandler:"},
    {"MPI_Session", MPI_ERR_SESSION, MPI_SESSION_NULL, "^$"},
    {"MPI_Request", MPI_ERR_REQUEST, MPI_REQUEST_NULL, "Wait|Test|get_status|Parrived"},
    {"MPI_Message", MPI_ERR_REQUEST, MPI_MESSAGE_NULL, "^$"},
    {"a key", MPI_ERR_KEYVAL, MPI_KEYVAL_INVALID, "^$"},
};

// The first row that matches "function:parameter:type" tells what is wrong for it. Success means
// that this value is allowed.
static const struct mistake {
    const char *pattern;
    intptr_t value;
    int error_class;
} numbers[] =
    {
        {"spawn_multiple:count:", -1, MPI_ERR_ARG},
        {"count:(int|MPI_Count)$", -1, MPI_ERR_COUNT},
        {":(dest|source|target_rank|(local|remote)_leader):int$", 2, MPI_ERR_RANK},
        {"(Win|Cart|Graph)_.*:rank:int$", 2, MPI_ERR_RANK},
        {"tag:int$", -7, MPI_ERR_TAG},
        {":root:", 2, MPI_ERR_ROOT},
        {NULL, 0, 0},
},
  pointers[] =
      {
          {":(argv|array_of_argv|array_of_errcodes|extra_state|location|base):|_attr_fn|conversion_"
           "fn|"
           "(poll|wait)_fn|(set_attr|put):attribute_val|_end:buf|create_env|[eE]xscan.*:recvbuf|"
           "File.*:status|get_contents.*:array_of_(int|addr|large)",
           0, MPI_SUCCESS},
          {"Buffer_attach.*:buffer|Pack.*:outbuf|Unpack.*:inbuf", 0, MPI_ERR_ARG},
          {"Info_(set|get|get_string|get_valuelen|delete):key", 0, MPI_ERR_INFO_KEY},
          {"(buf|buffer|(origin|result|compare)_addr):void", 0, MPI_ERR_BUFFER},
          {"[]*]$", 0, MPI_ERR_ARG},
          {NULL, 0, 0},
},
  places[] = {
      {"MPI_I?[sS]catter.*:sendbuf|[nN]eighbor.*:sendbuf", (intptr_t)MPI_IN_PLACE, MPI_ERR_BUFFER},
      {"MPI_I?[sS]catter.*:recvbuf|[eE]xscan|_end:", 0, MPI_SUCCESS},
      {":(buf|recvbuf|inoutbuf):|[bB]cast.*:buffer", (intptr_t)MPI_IN_PLACE, MPI_ERR_BUFFER},
      {NULL, 0, 0},
};

static intptr_t live[KINDS], stale[KINDS], foreign[KINDS];
static MPI_Comm graph, distributed_graph, intercomm;
static int refusals, faults;

static bool matches(const char *text, const char *pattern)
{
    enum { MAX_PATTERNS = 64 };
    static const char *patterns[MAX_PATTERNS];
    static regex_t compiled[MAX_PATTERNS];
    int known = 0;
    while (patterns[known] && patterns[known] != pattern)
        CHECK(++known < MAX_PATTERNS);
    if (!patterns[known])
        CHECK(regcomp(&compiled[known], patterns[known] = pattern, REG_EXTENDED | REG_NOSUB) == 0);
    return regexec(&compiled[known], text, 0, NULL, 0) == 0;
}

static const char *label_of(const struct function *function, int position)
{
    static char label[200];
    snprintf(label, sizeof label, "%s:%s:%s", function->name, function->parameters[position].name,
             function->parameters[position].type);
    return label;
}

// KINDS for what is no handle.
static enum kind kind_of(const struct parameter *parameter)
{
    size_t length = strcspn(parameter->type, " [");
    enum kind kind = 0;
    while (kind < KINDS &&
           (strncmp(parameter->type, kinds[kind].type, length) != 0 || kinds[kind].type[length]))
        kind++;
    return strstr(parameter->name, "keyval") ? KEYVAL : kind;
}

static void never_called(void)
{
    abort();
}

static void make_objects(intptr_t *handles)
{
    int made[KINDS];
    MPI_File file;
    MPI_Cart_create(MPI_COMM_SELF, 1, (int[]){1}, (int[]){1}, 0, &made[COMM]);
    MPI_Comm_group(MPI_COMM_SELF, &made[GROUP]);
    MPI_Type_dup(MPI_INT, &made[DATATYPE]);
    MPI_Op_create((MPI_User_function *)never_called, 1, &made[OP]);
    MPI_Info_create(&made[INFO]);
    MPI_Comm_create_errhandler((MPI_Comm_errhandler_function *)never_called, &made[ERRHANDLER]);
    MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_SELF, &made[WIN]);
    MPI_Win_set_errhandler(made[WIN], MPI_ERRORS_RETURN);
    MPI_File_open(MPI_COMM_SELF, "scratch", MPI_MODE_CREATE | MPI_MODE_RDWR, MPI_INFO_NULL, &file);
    made[OPEN_FILE] = MPI_File_c2f(file);
    MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_RETURN, &made[SESSION]);
    MPI_Recv_init(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF, &made[REQUEST]);
    MPI_Send(NULL, 0, MPI_INT, 0, 0, MPI_COMM_SELF);
    MPI_Mprobe(0, 0, MPI_COMM_SELF, &made[MESSAGE], MPI_STATUS_IGNORE);
    MPI_Comm_create_keyval(NULL, NULL, &made[KEYVAL], NULL);
    for (int kind = 0; kind < KINDS; kind++)
        handles[kind] = kind == OPEN_FILE ? (intptr_t)file : made[kind];
}

static void free_objects(const intptr_t *handles)
{
    int (*const frees[KINDS])(int *) = {MPI_Comm_free,    MPI_Group_free,
                                        MPI_Type_free,    MPI_Op_free,
                                        MPI_Info_free,    MPI_Errhandler_free,
                                        MPI_Win_free,     [SESSION] = MPI_Session_finalize,
                                        MPI_Request_free, [KEYVAL] = MPI_Comm_free_keyval};
    for (int kind = 0; kind < KINDS; kind++)
        CHECK(!frees[kind] || frees[kind](&(int){(int)handles[kind]}) == MPI_SUCCESS);
    MPI_File_close(&(MPI_File){(MPI_File)handles[OPEN_FILE]});
    MPI_Mrecv(NULL, 0, MPI_INT, &(int){(int)handles[MESSAGE]}, MPI_STATUS_IGNORE);
}

static intptr_t right_handle(const char *label, enum kind kind)
{
    if (kind == ERRHANDLER)
        return MPI_ERRORS_RETURN;
    if (kind != COMM)
        return live[kind];
    return matches(label, "Comm_remote|Intercomm_merge") ? intercomm
           : strstr(label, "Dist_graph")                 ? distributed_graph
           : strstr(label, "Graph")                      ? graph
           : strstr(label, "peer_comm")                  ? MPI_COMM_WORLD
                                                         : live[COMM];
}

// What the pointers among the arguments point to.
static union {
    int narrow[256];
    int64_t wide[128];
} memory[MAX_PARAMETERS];

// The argument that gives this value: the value itself, or an array full of it.
static intptr_t pass(const struct function *function, int position, intptr_t value)
{
    const char *type = function->parameters[position].type;
    if (!strpbrk(type, "*["))
        return value;
    bool is_wide = matches(type, "^(MPI_(Aint|Count|Offset|File)|char \\*.)");
    for (int i = 0; i < 4; i++) {
        if (is_wide)
            memory[position].wide[i] = value;
        else
            memory[position].narrow[i] = (int)value;
    }
    return (intptr_t)&memory[position];
}

static intptr_t right_value(const struct function *function, int position)
{
    const struct parameter *parameter = &function->parameters[position];
    const char *label = label_of(function, position);
    if (kind_of(parameter) < KINDS)
        return pass(function, position, right_handle(label, kind_of(parameter)));
    if (strstr(parameter->type, "_function"))
        return (intptr_t)never_called;
    if (strcmp(parameter->type, "char *") == 0)
        return (intptr_t)strcpy((char *)&memory[position], strstr(label, "datarep") ? "external32"
                                                           : strstr(label, "command")
                                                               ? "bad_arguments"
                                                               : "mpi://SELF");
    if (strstr(label, "array_of_commands"))
        return pass(function, position, (intptr_t) "bad_arguments");
    if (strstr(label, ":order:"))
        return MPI_ORDER_C;
    if (matches(label, ":(in|out)size:|:max_"))
        return 16;
    bool is_one = matches(
        label,
        ":[a-z_]*(count|length|len:)|:(n|ndims|nnodes|dims|index|partitions):|sizes?:|:max|degree|"
        "disp_unit|maxprocs|Intercomm_create:remote_leader");
    return pass(function, position, is_one);
}

static bool has_word(const char *text, const char *word)
{
    for (const char *at = text; (at = strstr(at + 1, word));)
        if (at[-1] == ' ' && strchr(" [:", at[strlen(word)]))
            return true;
    return false;
}

static void expect_refusal(const struct function *function, const intptr_t *right_values,
                           int position, intptr_t value, int expected)
{
    intptr_t values[MAX_PARAMETERS];
    char text[MPI_MAX_ERROR_STRING];
    int error_class = MPI_SUCCESS, length = 0;
    memcpy(values, right_values, sizeof values);
    values[position] = value;
    int code = function->call(values);
    MPI_Error_string(code, text, &length);
    MPI_Error_class(code, &error_class);

    // An older name, such as MPI_Attr_get, is the same function as the newer one.
    const char *call = matches(function->name, "_(Attr|Keyval)_|Errhandler_(create|get|set)")
                           ? "MPI_Comm_"
                           : function->name;
    const char *cause = strstr(text, call);
    refusals++;
    if (error_class == expected && cause && has_word(cause, function->parameters[position].name))
        return;
    fprintf(stderr, "%s = %#lx should give class %d, not %s\n", label_of(function, position),
            (long)value, expected, text);
    faults++;
}

static void try_bad_handles(const struct function *function, const intptr_t *values, int position)
{
    enum kind kind = kind_of(&function->parameters[position]);
    const char *label = label_of(function, position);
    if (kind == KINDS ||
        (strchr(label, '*') &&
         !matches(label, "(free|_commit|_close|disconnect|finalize|free_keyval|"
                         "Wait|Test|Start|Cancel):|recv(_c)?:message")) ||
        strstr(label, "get_contents:array") || strstr(label, "get_contents_c:array"))
        return;
    bool allows_null = matches(label, kinds[kind].allows_null);
    const intptr_t handles[] = {stale[kind],
                                foreign[kind],
                                live[(kind + 1) % KINDS],
                                live[kind] ^ 0x100000,
                                -1,
                                12345,
                                0x7ffd12345678,
                                kinds[kind].null | 0x40000777,
                                allows_null ? stale[kind] : kinds[kind].null};
    for (size_t i = 0; i < sizeof handles / sizeof *handles; i++)
        expect_refusal(function, values, position, pass(function, position, handles[i]),
                       kind == INFO && handles[i] == MPI_INFO_NULL ? MPI_ERR_ARG
                                                                   : kinds[kind].error_class);
}

static void try_mistake(const struct function *function, const intptr_t *values, int position,
                        const struct mistake *mistake)
{
    while (mistake->pattern && !matches(label_of(function, position), mistake->pattern))
        mistake++;
    if (mistake->error_class != MPI_SUCCESS)
        expect_refusal(function, values, position, mistake->value, mistake->error_class);
}

static void try_function(const struct function *function)
{
    for (int wrong = 0; function->parameters[wrong].name; wrong++) {
        intptr_t values[MAX_PARAMETERS] = {0};
        for (int position = 0; function->parameters[position].name; position++)
            values[position] = right_value(function, position);
        try_mistake(function, values, wrong, numbers);
        try_mistake(function, values, wrong, pointers);
        try_mistake(function, values, wrong, places);
        if (matches(label_of(function, wrong), ":(send|recv)counts:"))
            expect_refusal(function, values, wrong, pass(function, wrong, -1), MPI_ERR_COUNT);
        try_bad_handles(function, values, wrong);
    }
}

// Handles that are live when the call begins, or that another object keeps alive.
static void try_second_uses(void)
{
    MPI_Request twice[2];
    MPI_Irecv(NULL, 0, MPI_INT, 0, 1, MPI_COMM_SELF, &twice[0]);
    twice[1] = twice[0];
    CHECK(MPI_Waitall(2, twice, MPI_STATUSES_IGNORE) == MPI_ERR_REQUEST);
    MPI_Send(NULL, 0, MPI_INT, 0, 1, MPI_COMM_SELF);
    CHECK(MPI_Testsome(2, twice, &(int){0}, (int[2]){0}, MPI_STATUSES_IGNORE) == MPI_ERR_REQUEST);
    CHECK(MPI_Wait(&twice[0], MPI_STATUS_IGNORE) == MPI_SUCCESS);
    CHECK(MPI_Wait(&twice[1], MPI_STATUS_IGNORE) == MPI_ERR_REQUEST);

    MPI_Errhandler handler;
    MPI_Comm_create_errhandler((MPI_Comm_errhandler_function *)never_called, &handler);
    MPI_Comm_set_errhandler(graph, handler);
    CHECK(MPI_Errhandler_free(&(MPI_Errhandler){handler}) == MPI_SUCCESS);
    CHECK(MPI_Errhandler_free(&handler) == MPI_ERR_ARG);
    MPI_Comm_get_errhandler(graph, &handler);
    CHECK(MPI_Errhandler_free(&handler) == MPI_SUCCESS);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    MPI_Comm_set_errhandler(MPI_COMM_SELF, MPI_ERRORS_RETURN);
    int peer = 1 - world_rank(), zero = 0;
    make_objects(stale);
    free_objects(stale);
    make_objects(live); // in the places of the stale ones
    MPI_Sendrecv(live, KINDS, MPI_AINT, peer, 0, foreign, KINDS, MPI_AINT, peer, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    MPI_Intercomm_create(MPI_COMM_SELF, 0, MPI_COMM_WORLD, peer, 0, &intercomm);
    MPI_Graph_create(MPI_COMM_SELF, 1, (int[]){1}, &zero, 0, &graph);
    MPI_Dist_graph_create_adjacent(MPI_COMM_SELF, 1, &zero, &zero, 1, &zero, &zero, MPI_INFO_NULL,
                                   0, &distributed_graph);
    if (world_rank() == 0) {
        int count = 0;
        for (; functions[count].name; count++)
            try_function(&functions[count]);
        printf("functions %d\nrefusals %d\n", count, refusals);
    }
    CHECK(faults == 0);
    try_second_uses();
    meet();
    free_objects(live);
    return finish();
}
