/* FAT_TREE: hosts are level 0, under levels of switches. A node of level l is a pair: the subtree
 * that it serves, and which of that subtree's `replicas` it is. Routes climb by a choice that
 * depends only on the target, which spreads a shift's traffic evenly. */
#include "base/text.h"
#include "platform/topology.h"

#include <stdio.h>

static bool read_levels(struct fat_tree *tree, const char *text)
{
    uint32_t levels = 0;
    uint32_t lists[3][MAX_DIMENSIONS];
    text_list parts = text_split(text, ";");
    bool valid = parts.count == 4 && topology_read_numbers(parts.items[0], &levels, 1) &&
                 levels <= MAX_DIMENSIONS;
    for (int i = 0; valid && i < 3; i++)
        valid = topology_read_numbers(parts.items[i + 1], lists[i], MAX_DIMENSIONS) == (int)levels;
    text_list_free(&parts);
    tree->levels = valid ? (int)levels : 0;
    for (int l = 0; l < tree->levels; l++)
        tree->level[l] = (struct fat_tree_level){
            .children = lists[0][l], .parents = lists[1][l], .cables = lists[2][l]};
    return valid;
}

/* A value too large to store belongs to a tree that is about to be refused. */
static uint32_t narrowed(double value)
{
    return (uint32_t)min_double(value, UINT32_MAX);
}

static bool read_fat_tree(struct cluster *cluster, const struct element *element,
                          struct topology_size *size)
{
    struct fat_tree *tree = &cluster->fat_tree;
    if (!read_levels(tree, element_text(element, "topo_parameters", "")))
        return element_reject(element, "topo_parameters",
                              "a fat-tree needs its number of levels, then for each level its "
                              "children, parents and cables, such as 2;16,8;1,8;1,2");
    size->hosts = 1;
    for (int l = 0; l < tree->levels; l++)
        size->hosts *= tree->level[l].children;

    double hosts_below = 1;
    double replicas = 1;
    double nodes = 0;
    for (struct fat_tree_level *level = tree->level; level <= tree->level + tree->levels; level++) {
        level->replicas = narrowed(replicas);
        level->first_node = narrowed(nodes);
        level->first_cable = narrowed(size->cables);
        double level_nodes = size->hosts / hosts_below * replicas;
        nodes += level_nodes;
        size->cables += level_nodes * level->parents * level->cables;
        hosts_below *= level->children;
        replicas *= level->parents;
    }
    size->switches = nodes - size->hosts;
    return true;
}

/* The cable `number` from a node of this level to its parent `parent`. */
static void add_tree_cable(const struct cluster *cluster, const struct fat_tree_level *level,
                           uint32_t node, uint32_t parent, uint32_t number, enum half direction,
                           struct route *route)
{
    uint32_t cable = level->first_cable + (node * level->parents + parent) * level->cables + number;
    add_cable(cluster, cable, direction, &cluster->cable, route);
    add_limiter(cluster, level->first_node + node, route);
}

/* Among parallel cables on the way down: the first whose port is above the last port used, or else
 * one that the source picks. This is SimGrid's rule, which decides which flows contend. */
static uint32_t cable_down(const struct fat_tree_level *level, uint32_t source, uint32_t child,
                           uint32_t *port)
{
    uint32_t number = 0;
    if (level->cables > 1) {
        number = *port < child ? 0 : (*port - child) / level->children + 1;
        if (number >= level->cables)
            number = source % level->cables;
    }
    *port = number * level->children + child;
    return number;
}

static void route_fat_tree(const struct cluster *cluster, uint32_t source, uint32_t target,
                           struct route *route)
{
    struct {
        uint32_t replica, parent, target_subtree;
    } steps[MAX_DIMENSIONS];
    const struct fat_tree_level *levels = cluster->fat_tree.level;
    uint32_t subtree = source;
    uint32_t target_subtree = target;
    uint32_t choices = target;
    uint32_t replica = 0;
    int top = 0;
    do {
        const struct fat_tree_level *level = &levels[top];
        steps[top].replica = replica;
        steps[top].parent = choices % level->parents;
        steps[top].target_subtree = target_subtree;
        choices /= level->parents;
        add_tree_cable(cluster, level, subtree * level->replicas + replica, steps[top].parent,
                       level->cables > 1 ? choices % level->cables : 0, UP, route);
        replica += steps[top].parent * level->replicas;
        subtree /= level->children;
        target_subtree /= level->children;
        top++;
    } while (subtree != target_subtree);
    add_limiter(cluster, levels[top].first_node + subtree * levels[top].replicas + replica, route);

    uint32_t port = INT32_MAX;
    for (int l = top - 1; l >= 0; l--) {
        const struct fat_tree_level *level = &levels[l];
        uint32_t child = steps[l].target_subtree - subtree * level->children;
        subtree = steps[l].target_subtree;
        add_tree_cable(cluster, level, subtree * level->replicas + steps[l].replica,
                       steps[l].parent, cable_down(level, source, child, &port), DOWN, route);
    }
}

static struct cable describe_cable(const struct cluster *cluster, uint32_t cable)
{
    const struct fat_tree *tree = &cluster->fat_tree;
    const struct fat_tree_level *level =
        LAST_NOT_ABOVE(tree->level, (size_t)tree->levels, first_cable, cable);
    uint32_t pair = (cable - level->first_cable) / level->cables;
    uint32_t node = pair / level->parents;
    uint32_t subtree = node / level->replicas / level->children;
    uint32_t replica = node % level->replicas + pair % level->parents * level->replicas;
    return (struct cable){level->first_node + node,
                          level[1].first_node + subtree * level[1].replicas + replica,
                          &cluster->cable, (cable - level->first_cable) % level->cables};
}

static struct node_label label_switch(const struct cluster *cluster, uint32_t number)
{
    const struct fat_tree *tree = &cluster->fat_tree;
    uint32_t node = (uint32_t)cluster->hosts + number;
    const struct fat_tree_level *level =
        LAST_NOT_ABOVE(tree->level, (size_t)tree->levels + 1, first_node, node);
    struct node_label label;
    snprintf(label.text, sizeof label.text, "L%ds%u", (int)(level - tree->level),
             node - level->first_node);
    return label;
}

const struct topology fat_tree_topology = {"FAT_TREE", read_fat_tree, route_fat_tree,
                                           describe_cable, label_switch};
