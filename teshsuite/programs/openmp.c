// Sums 0 to 99 on each rank, in a parallel loop.
#include "check.h"

// As in omp.h, which the linter's compiler may lack.
void omp_set_num_threads(int count);
int omp_get_max_threads(void);

static long sum;

int main(int argc, char **argv)
{
    int provided = 0;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_MULTIPLE, &provided);
    CHECK(provided == MPI_THREAD_FUNNELED);
    omp_set_num_threads(4);
    CHECK(omp_get_max_threads() == 1); // programs split their work by it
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
