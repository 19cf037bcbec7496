#include "smpi/colls/shapes.h"

#include "base/util.h"

#include <mpi.h>

enum { MAX_CHAINS = 32 };

static void add_child(struct node *node, int child, int size)
{
    if (child < size)
        node->children[node->child_count++] = child;
}

/* A digit has `bits` bits. */
static void k_nomial(struct node *node, int bits, int position, int size, bool far_first)
{
    int last_digit = (1 << bits) - 1;
    int strides = 0;
    while (1 << strides * bits < size && !(position >> strides * bits & last_digit))
        strides++;
    if (position > 0)
        node->parent = position & ~(last_digit << strides * bits);
    for (int i = 0; i < strides; i++)
        for (int digit = 1; digit <= last_digit; digit++)
            add_child(node, position + (digit << (far_first ? strides - 1 - i : i) * bits), size);
}

static void level_binary(struct node *node, int position, int size)
{
    int width = floor_power_of_two(position + 1);
    if (position > 0)
        node->parent = position - (position - width / 2 < width - 1 ? width / 2 : width);
    add_child(node, position + width, size);
    add_child(node, position + 2 * width, size);
}

static void in_order(struct node *node, int position, int size)
{
    int first = 0;
    for (int last = size - 1; last != position;) {
        int middle = first + (last - first + 1) / 2;
        node->parent = last;
        last = position < middle ? middle - 1 : last - 1;
        first = position < middle ? first : middle;
    }
    int middle = first + (position - first + 1) / 2;
    if (middle < position)
        add_child(node, position - 1, size);
    if (middle > first)
        add_child(node, middle - 1, size);
}

static void chains(struct node *node, int count, int position, int size)
{
    if (position > 0)
        node->parent = position - 1;
    bool is_last = position == 0;
    for (int chain = 0, head = 1; chain < count; chain++) {
        if (position == 0)
            add_child(node, head, size);
        else if (position == head)
            node->parent = 0;
        head += (size - 1) / count + (chain < (size - 1) % count);
        is_last |= position == head - 1;
    }
    if (!is_last)
        add_child(node, position + 1, size);
}

int shape_chains(int size)
{
    return (int)min_int64(size / 2, MAX_CHAINS);
}

void shape_node(struct node *node, enum shape shape, int position, int size, bool far_first)
{
    node->parent = MPI_PROC_NULL;
    node->child_count = 0;
    switch (shape) {
    case BINOMIAL:
        k_nomial(node, 1, position, size, far_first);
        break;
    case FOUR_NOMIAL:
        k_nomial(node, 2, position, size, far_first);
        break;
    case HEAP:
        if (position > 0)
            node->parent = (position - 1) / 2;
        add_child(node, 2 * position + 1, size);
        add_child(node, 2 * position + 2, size);
        break;
    case LEVEL_BINARY:
        level_binary(node, position, size);
        break;
    case IN_ORDER:
        in_order(node, position, size);
        break;
    case CHAIN:
    case CHAINS:
        chains(node, shape == CHAIN ? 1 : shape_chains(size), position, size);
        break;
    }
}
