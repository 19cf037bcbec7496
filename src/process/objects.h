/* The program's executable and libraries. The loader runs none of their constructors: each process
 * runs them itself, on its own copy of their data. The loader, the C library, whatever supplies
 * malloc() and Maquette stay shared. */
#pragma once

#include "base/util.h"

/* The first DT_NEEDED entry of any loaded object that the test accepts, or null. */
const char *objects_find_needed(bool (*test)(const char *name));

/* Call from the first constructor of the real process. */
void objects_hold_constructors(void);
/* Whether one of the objects that were held has such a symbol: see elf_mentions(). */
bool objects_mention(const char *text);
/* Keeps the data of the objects that were held and are not private yet, as every process's first
 * state. */
void objects_privatise(void);

/* For the resident process: the objects that it started with, in dependency order; then in reverse,
 * all that it has. */
void objects_construct(int argc, char **argv);
void objects_destruct(void);

/* For dlopen(). Objects that have appeared since the last call are either held and made private, or
 * left shared because the C library loaded them for itself. Returns how many have constructors. */
size_t objects_adopt_new(bool as_private);
/* Runs the constructors that the resident process still owes to a library and its dependencies. */
void objects_construct_library(const void *dynamic_section);

/* Whether the address is in an object of which each process has its own copy. */
bool objects_are_private_at(const void *address);
