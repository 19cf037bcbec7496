/* A growing array of any type. All zeros is an empty vector. Arguments must have no side
 * effects. */
#pragma once

#include "base/memory.h"

#include <stdlib.h>

#define VECTOR(type)                                                                               \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, room;                                                                        \
    }

static inline void *vector_grown(void *items, size_t *room, size_t wanted, size_t item_bytes)
{
    *room = wanted > 2 * *room ? wanted + 3 : 2 * *room;
    return memory_resize(items, *room * item_bytes);
}

/* The analyser cannot know that a vector with room has items. */
#ifdef __clang_analyzer__
#define ANALYSER_ONLY(condition) (condition)
#else
#define ANALYSER_ONLY(condition) false
#endif

#define vector_reserve(vector, wanted)                                                             \
    (UNLIKELY((vector)->room < (wanted) || ANALYSER_ONLY(!(vector)->items))                        \
         ? (void)((vector)->items = vector_grown((vector)->items, &(vector)->room, (wanted),       \
                                                 sizeof(__typeof__(*(vector)->items))))            \
         : (void)0)

#define vector_push(vector, ...)                                                                   \
    (vector_reserve(vector, (vector)->count + 1),                                                  \
     (void)((vector)->items[(vector)->count] = (__VA_ARGS__)), (void)(vector)->count++)

#define vector_last(vector) ((vector)->items[(vector)->count - 1])
#define vector_pop(vector) ((vector)->items[--(vector)->count])
#define vector_free(vector) memory_free((vector)->items)

#define vector_sort(vector, compare)                                                               \
    ((vector)->count > 1                                                                           \
         ? qsort((vector)->items, (vector)->count, sizeof *(vector)->items, compare)               \
         : (void)0)

/* The loop's body may not change the vector's length. */
#define vector_each(item, vector)                                                                  \
    for (__typeof__(*(vector)->items) *(item) = (vector)->items,                                   \
                                      *item##_end = (item) ? (item) + (vector)->count : NULL;      \
         (item) != item##_end; (item)++)
