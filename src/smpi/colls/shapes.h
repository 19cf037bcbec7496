/* The shapes of trees, on the positions 0 to size - 1. Each but IN_ORDER has its top at 0. */
#pragma once

#include <stdbool.h>

enum shape {
    BINOMIAL,     /* the parent is the position without its lowest set bit */
    FOUR_NOMIAL,  /* the same in base 4 */
    HEAP,         /* children 2v + 1 and 2v + 2 */
    LEVEL_BINARY, /* on level L, children v + 2^L and v + 2^(L+1): one side odd, the other even */
    IN_ORDER,     /* the last of a range is its top, above the two halves of the others */
    CHAIN,
    CHAINS, /* shape_chains() of them hang from the top */
};

int shape_chains(int size);

enum { MAX_CHILDREN = 64 };

struct node {
    int parent; /* MPI_PROC_NULL at the top */
    int child_count;
    int children[MAX_CHILDREN];
};

/* The nearest child comes first. With `far_first`, the k-nomial trees start with the longest
 * stride. */
void shape_node(struct node *node, enum shape shape, int position, int size, bool far_first);
