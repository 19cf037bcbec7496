// Tells from a variable's address in each rank whether the ranks have images or share one.
#pragma once

#include "check.h"

static inline void print_way(const void *variable)
{
    MPI_Aint own = (MPI_Aint)variable;
    MPI_Aint lowest = 0;
    MPI_Allreduce(&own, &lowest, 1, MPI_AINT, MPI_MIN, MPI_COMM_WORLD);
    int differs = own == lowest ? 0 : 1;
    int differing = 0;
    MPI_Allreduce(&differs, &differing, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    CHECK(differing == 0 || differing == world_size() - 1);
    if (world_rank() == 0)
        puts(differing > 0 ? "images" : "shared");
}
