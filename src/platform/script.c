#include "platform/script.h"

#include "base/lines.h"
#include "base/list.h"
#include "base/private_library.h"

#include <errno.h>
#include <lauxlib.h>
#include <lualib.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/time.h>

// clang-format off
#define LUA_FUNCTIONS(F)                                                                           \
    F(lua_newstate) F(lua_load) F(lua_pcallk) F(lua_callk) F(lua_error) F(lua_sethook)             \
    F(lua_getstack) F(lua_getinfo) F(lua_gettop) F(lua_setupvalue) F(lua_tolstring)        \
    F(lua_pushstring) F(lua_pushcclosure) F(luaL_requiref) F(luaopen_base)      \
    F(luaopen_math) F(luaopen_string) F(luaopen_table) F(luaopen_utf8)
// clang-format on
PRIVATE_LIBRARY(api, "liblua5.4.so.0", LUA_FUNCTIONS)

/* With this name, Lua's own messages about the script start ":LINE: ". */
#define SCRIPT_CHUNK "="

enum { MAX_SCRIPT_BYTES = 1 << 30, TICK_MICROSECONDS = 100000 };
enum ending { ENDS_WELL, ENDS_IN_ERROR, ENDS_TOO_SLOW, ENDS_TOO_LARGE };

static const char prelude[] = {
#include "prelude.lua.inc"
};

/* We leave Lua by a jump, which no pcall() of the script's can catch, and then free its blocks
 * ourselves, which runs none of the script's finalisers. */
struct script {
    struct builder builder;
    struct diag *diag;
    FILE *file;
    lua_State *state;
    struct list_node *blocks;
    size_t bytes, declared_bytes;
    enum ending ending;
    long line; /* where it was stopped */
    bool is_started;
    volatile sig_atomic_t is_in_our_code, is_overdue;
    sigjmp_buf exit;
    char chunk[4096];
};

/* For the signal handler and Lua's callbacks. */
static struct script *script;

static struct place script_place(void)
{
    lua_Debug frame;
    for (int level = 0; api.lua_getstack(script->state, level, &frame); level++)
        if (api.lua_getinfo(script->state, "Sl", &frame) && text_equals(frame.source, SCRIPT_CHUNK))
            return (struct place){script->builder.source.name, frame.currentline};
    return (struct place){script->builder.source.name, 0};
}

static _Noreturn void leave(enum ending ending)
{
    script->is_in_our_code = true;
    script->ending = ending;
    siglongjmp(script->exit, 1);
}

static void *allocate(void *unused, void *memory, size_t old_bytes, size_t bytes)
{
    (void)unused;
    struct list_node *block = memory ? (struct list_node *)memory - 1 : NULL;
    size_t others = script->bytes - (memory ? old_bytes + sizeof *block : 0);
    if (bytes > MAX_SCRIPT_BYTES || others + bytes > MAX_SCRIPT_BYTES)
        leave(ENDS_TOO_LARGE);
    sig_atomic_t was_in_our_code = script->is_in_our_code;
    script->is_in_our_code = true;
    if (block)
        list_remove(&script->blocks, block);
    script->bytes = others + (bytes > 0 ? bytes + sizeof *block : 0);
    if (bytes > 0) {
        block = memory_resize(block, sizeof *block + bytes);
        list_append(&script->blocks, block);
    } else {
        memory_free(block);
    }
    script->is_in_our_code = was_in_our_code;
    return bytes > 0 ? block + 1 : NULL;
}

static void stop_at_next_instruction(lua_State *state, lua_Debug *frame)
{
    (void)state;
    (void)frame;
    script->line = script_place().line;
    leave(ENDS_TOO_SLOW);
}

/* No hook runs inside a library function or a finaliser, so a second tick does without one. */
static void on_tick(int signal)
{
    (void)signal;
    if (script->is_overdue && !script->is_in_our_code)
        leave(ENDS_TOO_SLOW);
    if (script->state)
        api.lua_sethook(script->state, stop_at_next_instruction, LUA_MASKCOUNT, 1);
    script->is_overdue = true;
}

/* The primitives of prelude.lua, which gives them nothing but strings. */

static int end_primitive(bool valid, int results)
{
    if (!valid)
        leave(ENDS_IN_ERROR);
    script->is_in_our_code = false;
    return results;
}

/* The builder may keep what it is given, so that counts as an XML file's size does. */
static void enter_builder(lua_State *state)
{
    for (int i = 1; i <= api.lua_gettop(state); i++) {
        size_t bytes = 0;
        api.lua_tolstring(state, i, &bytes);
        script->declared_bytes += bytes;
    }
    script->is_in_our_code = true;
    if (script->declared_bytes > MAX_SCRIPT_BYTES)
        leave(ENDS_TOO_LARGE);
}

static int open_element(lua_State *state)
{
    VECTOR(const char *) texts = {0};
    enter_builder(state);
    for (int i = 1; i <= api.lua_gettop(state); i++)
        vector_push(&texts, api.lua_tolstring(state, i, NULL));
    vector_push(&texts, NULL);
    bool valid = builder_open(&script->builder, &(struct element){texts.items[0], texts.items + 1,
                                                                  script_place(), script->diag});
    vector_free(&texts);
    return end_primitive(valid, 0);
}

static int close_element(lua_State *state)
{
    (void)state;
    script->is_in_our_code = true;
    return end_primitive(builder_close(&script->builder, script_place(), script->diag), 0);
}

static int add_text(lua_State *state)
{
    size_t bytes = 0;
    const char *text = api.lua_tolstring(state, 1, &bytes);
    enter_builder(state);
    if (builder_takes_text(&script->builder))
        builder_add_text(&script->builder, text, bytes, script_place().line);
    return end_primitive(true, 0);
}

static int get_parameter(lua_State *state)
{
    struct changes *changes = script->builder.source.changes;
    script->is_in_our_code = true;
    char *value = changes ? changes_parameter(changes, api.lua_tolstring(state, 1, NULL),
                                              api.lua_tolstring(state, 2, NULL))
                          : NULL;
    api.lua_pushstring(state, value);
    memory_free(value);
    return end_primitive(true, 1);
}

static int print_line(lua_State *state)
{
    script->is_in_our_code = true;
    fprintf(stderr, "%s\n", api.lua_tolstring(state, 1, NULL));
    return end_primitive(true, 0);
}

/* A message may start with a line of the script or of the prelude. */
static _Noreturn void report(const char *message, struct place where)
{
    script->is_in_our_code = true;
    message = message ? message : "the script raised an error that is not a text";
    const char *after_prelude = text_after(message, "prelude:");
    const char *digits = after_prelude ? after_prelude : text_after(message, ":");
    char *rest = NULL;
    long line = digits ? strtol(digits, &rest, 10) : 0;
    if (line > 0 && text_after(rest, ": ")) {
        message = text_after(rest, ": ");
        where.line = after_prelude ? where.line : line;
    }
    diag_error(script->diag, where, "%.1000s", message);
    if (strstr(message, "a nil value (global '"))
        diag_hint(script->diag, "a script can reach no file, process or module; "
                                "docs/platform-scripts.md lists what it can call");
    leave(ENDS_IN_ERROR);
}

static int report_error(lua_State *state)
{
    report(api.lua_tolstring(state, -1, NULL), script_place());
}

/* As Lua's own command does: a byte-order mark, then a line such as "#!/usr/bin/lua". */
static const char *skip_preamble(const char *text)
{
    if (text_after(text, "\xFF\xFE") || text_after(text, "\xFE\xFF"))
        report("the script is in UTF-16: save it as UTF-8", script_place());
    text += text_after(text, UTF8_MARK) ? strlen(UTF8_MARK) : 0;
    return *text == '#' ? text + strcspn(text, "\r\n") : text;
}

static const char *read_script(lua_State *state, void *file, size_t *bytes)
{
    (void)state;
    script->is_in_our_code = true;
    *bytes = fread(script->chunk, 1, sizeof script->chunk - 1, file);
    script->chunk[*bytes] = '\0';
    if (ferror(file))
        report(strerror(errno), script_place());
    const char *start = script->is_started ? script->chunk : skip_preamble(script->chunk);
    *bytes -= (size_t)(start - script->chunk);
    script->is_started = true;
    script->is_in_our_code = false;
    return start;
}

static const char *read_prelude(lua_State *state, void *is_read, size_t *bytes)
{
    (void)state;
    *bytes = *(bool *)is_read ? 0 : sizeof prelude - 1;
    *(bool *)is_read = true;
    return prelude;
}

static int run(lua_State *state)
{
    const luaL_Reg libraries[] = {{LUA_GNAME, api.luaopen_base},
                                  {LUA_MATHLIBNAME, api.luaopen_math},
                                  {LUA_STRLIBNAME, api.luaopen_string},
                                  {LUA_TABLIBNAME, api.luaopen_table},
                                  {LUA_UTF8LIBNAME, api.luaopen_utf8}};
    const lua_CFunction primitives[] = {open_element, close_element, add_text, get_parameter,
                                        print_line};
    for (size_t i = 0; i < LENGTH(libraries); i++)
        api.luaL_requiref(state, libraries[i].name, libraries[i].func, true);
    /* Text only: Lua does not verify compiled chunks. */
    if (api.lua_load(state, read_script, script->file, SCRIPT_CHUNK, "t") != LUA_OK ||
        api.lua_load(state, read_prelude, &(bool){false}, "=prelude", "t") != LUA_OK)
        return api.lua_error(state);
    for (size_t i = 0; i < LENGTH(primitives); i++)
        api.lua_pushcclosure(state, primitives[i], 0);
    /* The prelude returns the script's globals, which are a chunk's first upvalue. */
    api.lua_callk(state, LENGTH(primitives), 1, 0, NULL);
    api.lua_setupvalue(state, -2, 1);
    api.lua_callk(state, 0, 0, 0, NULL);
    if (script->builder.open.count > 1)
        report("pcall() has caught an error in the middle of a declaration", script_place());
    leave(ENDS_WELL);
}

static void run_guarded(double max_seconds)
{
    if (sigsetjmp(script->exit, true))
        return;
    sigset_t ticks;
    sigemptyset(&ticks);
    sigaddset(&ticks, SIGVTALRM);
    sigprocmask(SIG_UNBLOCK, &ticks, NULL);
    int64_t microseconds = max_int64((int64_t)(max_seconds * 1e6), 1);
    setitimer(ITIMER_VIRTUAL,
              &(struct itimerval){{0, TICK_MICROSECONDS},
                                  {microseconds / 1000000, microseconds % 1000000}},
              NULL);
    lua_State *state = script->state = api.lua_newstate(allocate, NULL);
    api.lua_pushcclosure(state, report_error, 0);
    api.lua_pushcclosure(state, run, 0);
    api.lua_pcallk(state, 0, 0, 1, 0, NULL);
    report(api.lua_tolstring(state, -1, NULL), (struct place){script->builder.source.name, 0});
}

bool platform_read_lua(struct platform *platform, FILE *file, struct source source,
                       double max_seconds, struct diag *diag)
{
    if (!api_load(diag))
        return false;
    script = memory_duplicate(&(struct script){{platform, source}, diag, file}, sizeof *script);
    struct element root = {"platform", (const char *[]){NULL}, {source.name, 0}, diag};
    builder_open(&script->builder, &root);

    struct sigaction earlier;
    sigaction(SIGVTALRM, &(struct sigaction){.sa_handler = on_tick, .sa_flags = SA_RESTART},
              &earlier);
    run_guarded(max_seconds);
    enum ending ending = script->ending;
    script->state = NULL;
    setitimer(ITIMER_VIRTUAL, &(struct itimerval){0}, NULL);
    sigaction(SIGVTALRM, &earlier, NULL);
    while (script->blocks) {
        struct list_node *block = script->blocks;
        list_remove(&script->blocks, block);
        memory_free(block);
    }

    if (ending == ENDS_TOO_SLOW) {
        diag_error(diag, (struct place){source.name, script->line},
                   "the script was stopped after %g s of processor time", max_seconds);
        diag_hint(diag, "look for an endless loop, or raise --cfg=platform/script-time");
    } else if (ending == ENDS_TOO_LARGE) {
        diag_error(diag, root.where, "the script was stopped at its limit of 1 GiB of memory");
    }
    bool valid = ending == ENDS_WELL && builder_close(&script->builder, root.where, diag);
    builder_destroy(&script->builder);
    memory_free(script);
    script = NULL;
    return valid;
}
