/* A doubly linked ring, threaded through its members. A list is a pointer to its first member,
 * null when it is empty. */
#pragma once

#include "base/util.h"

struct list_node {
    struct list_node *next, *previous;
};

static inline void list_append(struct list_node **list, struct list_node *node)
{
    struct list_node *first = *list;
    if (!first) {
        *list = node->next = node->previous = node;
        return;
    }
    node->next = first;
    node->previous = first->previous;
    first->previous->next = node;
    first->previous = node;
}

static inline void list_remove(struct list_node **list, struct list_node *node)
{
    if (node->next == node) {
        *list = NULL;
        return;
    }
    node->previous->next = node->next;
    node->next->previous = node->previous;
    if (*list == node)
        *list = node->next;
}

/* Null after the last member. */
static inline struct list_node *list_next(const struct list_node *list,
                                          const struct list_node *node)
{
    return node->next == list ? NULL : node->next;
}

/* The loop's body may not change the list. */
#define list_each(node, list)                                                                      \
    for (struct list_node * (node) = (list); (node); (node) = list_next(list, node))
