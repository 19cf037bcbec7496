#pragma once

#include <stdbool.h>

bool is_regular_file(const char *path);
bool is_executable_file(const char *path);
/* The file that smpirun would start, or null. The caller frees it. */
char *locate_program(const char *name);
