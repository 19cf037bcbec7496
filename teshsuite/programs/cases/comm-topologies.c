// ranks: 7
// Grids and graphs, and the collectives among their neighbours.
#include "check.h"
#include "forms.h"
#include <string.h>

#define SAME(array, ...) (memcmp(array, (int[]){__VA_ARGS__}, sizeof((int[]){__VA_ARGS__})) == 0)

static int rank;

static void check_dims(void)
{
    int dims[4] = {0};
    MPI_Dims_create(360, 3, dims);
    CHECK(SAME(dims, 10, 6, 6)); // as close as 9 8 5, with a larger last one
    int partly[] = {0, 3, 0};
    MPI_Dims_create(42, 3, partly);
    CHECK(SAME(partly, 7, 3, 2));
}

// Rank r sends 10 r + j along its edge j. Its source i reaches it by that source's edge edges[i].
static void check_exchanges(MPI_Comm comm, int degree, const int *sources, const int *edges)
{
    int out[6], in[5][6];
    count_type ones[6];
    displacement_type forwards[6], backwards[6];
    MPI_Aint bytes[6];
    MPI_Datatype types[6];
    for (int i = 0; i < 6; i++) {
        out[i] = 10 * rank + i;
        ones[i] = 1;
        forwards[i] = i;
        backwards[i] = 5 - i;
        bytes[i] = i * (MPI_Aint)sizeof(int);
        types[i] = MPI_INT;
    }
    for (form = BLOCKING; form < FORMS; form++) {
        memset(in, -1, sizeof in);
        IN_FORM(Neighbor_allgather, neighbor_allgather, out, 1, MPI_INT, in[0], 1, MPI_INT, comm);
        IN_FORM(Neighbor_allgatherv, neighbor_allgatherv, out, 1, MPI_INT, in[1], ones, backwards,
                MPI_INT, comm);
        IN_FORM(Neighbor_alltoall, neighbor_alltoall, out, 1, MPI_INT, in[2], 1, MPI_INT, comm);
        IN_FORM(Neighbor_alltoallv, neighbor_alltoallv, out, ones, forwards, MPI_INT, in[3], ones,
                backwards, MPI_INT, comm);
        IN_FORM(Neighbor_alltoallw, neighbor_alltoallw, out, ones, bytes, types, in[4], ones, bytes,
                types, comm);
        for (int i = 0; i < 6; i++) {
            int exists = i < degree && sources[i] != MPI_PROC_NULL;
            int first = exists ? 10 * sources[i] : -1;
            int own = exists ? first + edges[i] : -1;
            CHECK(in[0][i] == first && in[1][5 - i] == first);
            CHECK(in[2][i] == own && in[3][5 - i] == own && in[4][i] == own);
        }
    }
}

// 3 rows with ends, 2 columns on a ring, and a ring of 1.
static void check_grid(void)
{
    MPI_Comm original, grid, column;
    MPI_Cart_create(MPI_COMM_WORLD, 3, (int[]){3, 2, 1}, (int[]){0, 7, 1}, 0, &original);
    CHECK((original == MPI_COMM_NULL) == (rank == 6));
    if (rank == 6)
        return;
    MPI_Comm_dup(original, &grid);
    MPI_Comm_free(&original);
    int dims[3], periods[3], coordinates[3], found = -1, neighbours[6];
    MPI_Cart_get(grid, 3, dims, periods, coordinates);
    CHECK(SAME(dims, 3, 2, 1) && !periods[0] && periods[1] && periods[2]);
    CHECK(SAME(coordinates, rank / 2, rank % 2, 0));
    MPI_Cart_rank(grid, (int[]){2, -3, 9}, &found);
    CHECK(found == 5);
    for (int i = 0; i < 6; i += 2)
        MPI_Cart_shift(grid, i / 2, 1, &neighbours[i], &neighbours[i + 1]);
    CHECK(SAME(neighbours, rank < 2 ? MPI_PROC_NULL : rank - 2, rank > 3 ? MPI_PROC_NULL : rank + 2,
               rank ^ 1, rank ^ 1, rank, rank));
    check_exchanges(grid, 6, neighbours, (int[]){1, 0, 3, 2, 5, 4});

    MPI_Cart_sub(grid, (int[]){1, 0, 1}, &column);
    MPI_Cart_get(column, 2, dims, periods, coordinates);
    CHECK(SAME(dims, 3, 1) && !periods[0] && periods[1] && SAME(coordinates, rank / 2, 0));
    MPI_Allreduce(&rank, &found, 1, MPI_INT, MPI_SUM, column);
    CHECK(found == (rank % 2 ? 1 + 3 + 5 : 0 + 2 + 4));
    MPI_Comm_free(&column);
    MPI_Comm_free(&grid);
}

// A star around rank 0, and a rank on its own.
static void check_graph(void)
{
    MPI_Comm graph;
    MPI_Graph_create(MPI_COMM_WORLD, 5, (int[]){3, 4, 5, 6, 6}, (int[]){3, 2, 1, 0, 0, 0}, 0,
                     &graph);
    CHECK((graph == MPI_COMM_NULL) == (rank >= 5));
    if (rank >= 5)
        return;
    int nodes = 0, edge_count = 0, ends[5], edges[6], degree = -1, kind = -1;
    MPI_Topo_test(graph, &kind);
    MPI_Graphdims_get(graph, &nodes, &edge_count);
    MPI_Graph_get(graph, 5, 6, ends, edges);
    CHECK(kind == MPI_GRAPH && nodes == 5 && edge_count == 6);
    CHECK(SAME(ends, 3, 4, 5, 6, 6) && SAME(edges, 3, 2, 1, 0, 0, 0));
    MPI_Graph_neighbors_count(graph, rank, &degree);
    CHECK(degree == (rank == 0 ? 3 : rank < 4));
    MPI_Graph_neighbors(graph, rank, degree, edges);
    check_exchanges(graph, degree, edges, (int[]){rank ? 3 - rank : 0, 0, 0});
    MPI_Comm_free(&graph);
}

// Each rank has edges to the next and to the third after it, whose weights name their source.
static void expect_rings(MPI_Comm graph)
{
    int in = 0, out = 0, is_weighted = 0, sources[2], targets[2], weights[2][2];
    MPI_Dist_graph_neighbors_count(graph, &in, &out, &is_weighted);
    CHECK(in == 2 && out == 2 && is_weighted);
    MPI_Dist_graph_neighbors(graph, 2, sources, weights[0], 2, targets, weights[1]);
    CHECK(SAME(targets, (rank + 1) % 7, (rank + 3) % 7) && SAME(weights[1], rank, rank));
    int turned = sources[0] != (rank + 6) % 7;
    CHECK(sources[turned] == (rank + 6) % 7 && sources[!turned] == (rank + 4) % 7);
    CHECK(SAME(weights[0], sources[0], sources[1]));
    check_exchanges(graph, 2, sources, (int[]){turned, !turned});
    MPI_Comm_free(&graph);
}

static void check_distributed_graphs(void)
{
    MPI_Comm graph;
    int sources[] = {(rank + 6) % 7, (rank + 4) % 7};
    MPI_Dist_graph_create_adjacent(MPI_COMM_WORLD, 2, sources, sources, 2,
                                   (int[]){(rank + 1) % 7, (rank + 3) % 7}, (int[]){rank, rank},
                                   MPI_INFO_NULL, 0, &graph);
    expect_rings(graph);
    int other = (rank + 2) % 7;
    MPI_Dist_graph_create(MPI_COMM_WORLD, 1, &other, (int[]){2},
                          (int[]){(other + 1) % 7, (other + 3) % 7}, (int[]){other, other},
                          MPI_INFO_NULL, 0, &graph);
    expect_rings(graph);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    rank = world_rank();
    check_dims();
    check_grid();
    check_graph();
    check_distributed_graphs();
    return finish();
}
