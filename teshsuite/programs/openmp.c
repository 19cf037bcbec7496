// Sums 0 to 99 on each rank, in a parallel loop.
#include "check.h"

static long sum;

int main(int argc, char **argv)
{
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    CHECK(provided == MPI_THREAD_FUNNELED);
    for (int round = 1; round <= 2; round++) {
#pragma omp parallel for num_threads(4) reduction(+ : sum) schedule(dynamic)
        for (int i = 0; i < 100; i++)
            sum += i;
        long total = 0;
        MPI_Allreduce(&sum, &total, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
        CHECK(total == 4950L * round * world_size());
    }
    return finish();
}
