// usage: hybrid REGION. Prints the time of a second's declared work in that kind of OpenMP region,
// or how many times faster real work is in short regions than outside.
#include "check.h"

#include <string.h>

// As in omp.h, which the linter's compiler may lack.
void omp_set_num_threads(int count);

enum { PARTS = 20 };

static void work_a_part(void)
{
    smpi_execute_benched(1.0 / PARTS);
}

static void plain(void)
{
#pragma omp parallel for
    for (int i = 0; i < PARTS; i++)
        work_a_part();
}

static void dynamic(void)
{
#pragma omp parallel for schedule(dynamic)
    for (int i = 0; i < PARTS; i++)
        work_a_part();
}

static void two_threads(void)
{
#pragma omp parallel for num_threads(2)
    for (int i = 0; i < PARTS; i++)
        work_a_part();
}

static void five_threads(void)
{
    omp_set_num_threads(5);
    plain();
}

static void nested(void)
{
#pragma omp parallel
    {
#pragma omp single
        plain();
#pragma omp master
        meet(); // other ranks, in regions or not, run meanwhile
#pragma omp single
        plain();
    }
}

static void half_serial(void)
{
    plain();
    meet();
    smpi_execute_benched(1);
}

static void spin(void)
{
    for (volatile int i = 0; i < 20000; i++)
        continue;
}

static double time_of_regions(int are_parallel)
{
    (void)are_parallel; // the linter reads no OpenMP
    double start = MPI_Wtime();
    for (int i = 0; i < 10; i++) {
#pragma omp parallel if (are_parallel)
        spin();
    }
    return MPI_Wtime() - start;
}

static int lesser_first(const void *a, const void *b)
{
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

// A busy machine disturbs single times either way, and their median hardly at all.
static double measured_speedup(void)
{
    enum { TRIALS = 201 };
    double ratios[TRIALS];
    for (int trial = 0; trial < TRIALS; trial++)
        ratios[trial] = time_of_regions(0) / time_of_regions(1);
    qsort(ratios, TRIALS, sizeof *ratios, lesser_first);
    return ratios[TRIALS / 2];
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(void);
    } regions[] = {{"plain", plain},       {"dynamic", dynamic}, {"two", two_threads},
                   {"five", five_threads}, {"nested", nested},   {"half", half_serial}};
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &(int){0});
    CHECK(argc == 2);
    double start = MPI_Wtime();
    for (size_t i = 0; i < sizeof regions / sizeof *regions; i++)
        if (strcmp(argv[1], regions[i].name) == 0)
            regions[i].run();
    if (world_rank() == 0)
        printf("time %.4f\n", MPI_Wtime() - start);
    if (strcmp(argv[1], "measured") == 0)
        printf("speedup %g\n", measured_speedup());
    return MPI_Finalize();
}
