/* The functions on info objects. */
#pragma once

#include "smpi/api/checks.h"
#include "smpi/core/info.h"

static inline MPI_Info info_handle(struct call *call, struct info *info)
{
    return call_new_handle(call, HANDLE_INFO, info);
}

bool check_info(struct call *call, const char *name, MPI_Info handle, struct info **info);
/* MPI_INFO_NULL becomes null. */
bool check_hints(struct call *call, const char *name, MPI_Info handle, struct info **info);
bool check_info_key(struct call *call, const char *name, const char *key);
bool check_info_value(struct call *call, const char *name, const char *value);

/* A new object that says how the rank was started. */
struct info *info_of_environment(const struct rank *rank);

int call_delete_info(struct call *call, struct info *info, const char *key);
int call_get_nth_key(struct call *call, const struct info *info, int n, char *key);
/* Copies as much of the key's value as fits in `room` bytes, and gives the size of the whole, with
 * its final null. Changes nothing and returns false if the key is not set. */
bool copy_info_value(const struct info *info, const char *key, int64_t room, char *value,
                     int *whole_size);
bool measure_info_value(const struct info *info, const char *key, int *length);
