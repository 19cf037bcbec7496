// Prints, for each of some layouts, the gigabytes per second of MPI_Pack and of MPI_Unpack.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

enum { MEMORY_BYTES = 64 << 20, BYTES_PER_TRY = 16 << 20, TRIES = 7, SCATTERED = 20000 };

static char *memory, *packed;

// The system call itself, since a simulator replaces the C library's clocks.
static double processor_seconds(void)
{
    struct timespec now;
    syscall(SYS_clock_gettime, CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static double best_rate(MPI_Datatype type, int count, int unpacks)
{
    int size = 0;
    MPI_Pack_size(count, type, MPI_COMM_SELF, &size);
    int calls = 1 + BYTES_PER_TRY / size;
    double best = 0;
    for (int try = 0; try < TRIES; try++) {
        double start = processor_seconds();
        for (int call = 0; call < calls; call++) {
            int position = 0;
            if (unpacks)
                MPI_Unpack(packed, size, &position, memory, count, type, MPI_COMM_SELF);
            else
                MPI_Pack(memory, count, type, packed, size, &position, MPI_COMM_SELF);
        }
        double rate = 1e-9 * calls * size / (processor_seconds() - start);
        best = rate > best ? rate : best;
    }
    return best;
}

static void measure(const char *name, MPI_Datatype type, int count)
{
    MPI_Type_commit(&type);
    printf("layout %s %.3f %.3f\n", name, best_rate(type, count, 0), best_rate(type, count, 1));
    MPI_Type_free(&type);
}

static void measure_vector(const char *name, int count, int length, int stride, MPI_Datatype basic)
{
    MPI_Datatype type;
    MPI_Type_vector(count, length, stride, basic, &type);
    measure(name, type, 1);
}

static void measure_box(const char *name, int side, const int *lengths)
{
    MPI_Datatype type;
    MPI_Type_create_subarray(3, (int[]){side, side, side}, lengths, (int[]){1, 1, 1}, MPI_ORDER_C,
                             MPI_DOUBLE, &type);
    measure(name, type, 1);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    memory = memset(malloc(MEMORY_BYTES), 1, MEMORY_BYTES);
    packed = memset(malloc(MEMORY_BYTES), 1, MEMORY_BYTES);

    measure_vector("column-of-16", 16, 1, 16, MPI_DOUBLE);
    measure_vector("column-of-1000", 1000, 1, 1000, MPI_DOUBLE);
    measure_vector("every-third-char", 100000, 1, 3, MPI_CHAR);
    measure_vector("every-other-int", 50000, 1, 2, MPI_INT);
    measure_vector("every-other-double", 2000000, 1, 2, MPI_DOUBLE);
    measure_vector("3-of-7-floats", 20000, 3, 7, MPI_FLOAT);
    measure_vector("5-of-8-doubles", 10000, 5, 8, MPI_DOUBLE);
    measure_vector("16-of-64-doubles", 1000, 16, 64, MPI_DOUBLE);
    measure_vector("rows-of-500-doubles", 500, 500, 512, MPI_DOUBLE);
    measure_box("face-across-rows", 66, (int[]){64, 64, 1});
    measure_box("thick-face", 100, (int[]){96, 96, 2});
    measure_box("face-along-rows", 66, (int[]){64, 1, 64});

    MPI_Datatype type;
    MPI_Type_create_struct(3, (int[]){1, 3, 1}, (MPI_Aint[]){0, 8, 40},
                           (MPI_Datatype[]){MPI_INT, MPI_DOUBLE, MPI_CHAR}, &type);
    measure("array-of-structs", type, 10000);

    static int starts[SCATTERED];
    for (int i = 1; i < SCATTERED; i++)
        starts[i] = starts[i - 1] + 2 + rand() % 9;
    MPI_Type_create_indexed_block(SCATTERED, 1, starts, MPI_DOUBLE, &type);
    measure("scattered-doubles", type, 1);
    return MPI_Finalize();
}
