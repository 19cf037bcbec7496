/* The cheapest paths of a Floyd or Dijkstra zone, where a route costs its number of links.
 *
 * No table of all pairs is made. Members that hang on one neighbour, as most hosts do, are left out
 * of the search. A search goes only as far as its target, and is kept, to be taken up again for the
 * next target of that source. Ties fall as in SimGrid, since they decide which flows contend. */
#pragma once

#include "platform/zone.h"

/* For a zone that has all its members and edges. */
struct graph *graph_create(const struct zone *zone);
void graph_destroy(struct graph *graph);

/* The searches that one user of a graph has made, within a bound on memory. */
struct searches *searches_create(const struct graph *graph);
void searches_destroy(struct searches *searches);

typedef VECTOR(const struct edge *) edge_list;

/* Appends the edges from one member to another, the last first. False if there is no path. */
bool searches_find_path(struct searches *searches, const struct point *from, const struct point *to,
                        edge_list *edges);
