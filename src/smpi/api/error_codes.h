/* Error classes and codes. A code of ours is its class; those that a rank adds are its own. */
#pragma once

#include "smpi/api/call.h"

/* Null for an integer that is no code. */
const char *error_description(const struct rank *rank, int code);
int error_class(const struct rank *rank, int code);
/* The value of MPI_LASTUSEDCODE. */
const int *last_used_class(const struct rank *rank);

/* Keeps the name of the call and the cause, which the code has no room for, for its string. */
void remember_error(const struct call *call, int code);
/* Returns the length. */
int64_t copy_error_string(const struct rank *rank, int code, char *string);

bool check_error_code(struct call *call, const char *name, int code);
int add_error_class(const struct rank *rank);
int call_add_error_code(struct call *call, int class, int64_t *code);
/* A null string removes it. */
int call_set_error_string(struct call *call, int code, const char *string);
int call_delete_error(struct call *call, int code, bool is_class);
