/* MPI_T. The options are its control variables, in one category for each prefix of their keys. They
 * are read-only, since all the ranks share them. There are no performance variables, events or
 * sources, so no index or handle of those is valid.
 *
 * These calls work before MPI_Init, and return their errors without calling any handler. */
#pragma once

#include <mpi.h>

int tools_begin(int required, int *provided);
int tools_end(void);
/* MPI_T_ERR_NOT_INITIALIZED if the rank has not begun, and otherwise `answer`. */
int tools_answer(int answer);
int tools_give_none(int *count);

/* A string is returned by the standard's convention: either pointer may be null. */
struct tool_text {
    char *text;
    int *length;
};

int tools_count_variables(int *count);
int tools_find_variable(const char *name, int *index);
int tools_describe_variable(int index, struct tool_text name, struct tool_text description,
                            int *verbosity, MPI_Datatype *type, MPI_T_enum *enumeration, int *bind,
                            int *scope);
int tools_open_variable(int index, MPI_T_cvar_handle *handle, int *count);
int tools_close_variable(MPI_T_cvar_handle *handle);
int tools_read_variable(MPI_T_cvar_handle handle, void *value);
int tools_write_variable(MPI_T_cvar_handle handle);

int tools_describe_enum(MPI_T_enum enumeration, int *count, struct tool_text name);
int tools_describe_item(MPI_T_enum enumeration, int index, int *value, struct tool_text name);

int tools_count_categories(int *count);
int tools_find_category(const char *name, int *index);
int tools_describe_category(int index, struct tool_text name, struct tool_text description,
                            int *variables, int *performance_variables, int *categories);
int tools_list_variables(int category, int room, int *indices);
/* What a category has none of. */
int tools_list_none(int category, int room, const int *indices);
int tools_count_none(int category, int *count);

int tools_open_session(MPI_T_pvar_session *session);
int tools_close_session(MPI_T_pvar_session *session);
/* tools_answer(), for a session that must be live. */
int tools_answer_in(MPI_T_pvar_session session, int answer);
/* Starts, stops or resets. */
int tools_control(MPI_T_pvar_session session, MPI_T_pvar_handle handle);
