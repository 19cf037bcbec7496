// usage: file_times PATTERN BYTES. Each rank writes or reads BYTES of "times.dat"; prints the time
// from the first start to the last end.
#include "check.h"

#include <signal.h>
#include <string.h>

enum { BLOCK = 1000 };

static const char *pattern;

static int is(const char *name)
{
    return strcmp(pattern, name) == 0;
}

// Ranks take turns, a block each.
static void interleave(MPI_File file)
{
    MPI_Datatype type;
    MPI_Type_create_subarray(1, (int[]){BLOCK * world_size()}, (int[]){BLOCK},
                             (int[]){BLOCK * world_rank()}, MPI_ORDER_C, MPI_BYTE, &type);
    MPI_Type_commit(&type);
    MPI_File_set_view(file, 0, MPI_BYTE, type, "native", MPI_INFO_NULL);
}

static int access_file(MPI_File file, char *data, int bytes)
{
    MPI_Offset own = (MPI_Offset)bytes * world_rank();
    MPI_Request request;
    if (is("write") || is("crash"))
        return MPI_File_write_at(file, own, data, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
    if (is("read"))
        return MPI_File_read_at(file, own, data, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
    if (is("interleaved"))
        return MPI_File_write(file, data, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
    if (is("interleaved-all"))
        return MPI_File_write_all(file, data, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
    if (is("interleaved-read-all"))
        return MPI_File_read_all(file, data, bytes, MPI_BYTE, MPI_STATUS_IGNORE);
    CHECK(is("overlapped") && !MPI_File_iwrite_at(file, own, data, bytes, MPI_BYTE, &request));
    smpi_execute_benched(500e-6);
    return MPI_Wait(&request, MPI_STATUS_IGNORE);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    CHECK(argc == 3);
    pattern = argv[1];
    int bytes = (int)strtol(argv[2], NULL, 10);
    char *data = memset(malloc((size_t)bytes), 'a' + world_rank(), (size_t)bytes);
    MPI_File file;
    CHECK(!MPI_File_open(MPI_COMM_WORLD, "times.dat", MPI_MODE_CREATE | MPI_MODE_RDWR,
                         MPI_INFO_NULL, &file));
    if (strstr(pattern, "interleaved"))
        interleave(file);

    double start = MPI_Wtime();
    MPI_Allreduce(MPI_IN_PLACE, &start, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    start += 1e-3;
    smpi_execute_benched(start - MPI_Wtime());
    CHECK(access_file(file, data, bytes) == MPI_SUCCESS);
    double seconds = MPI_Wtime() - start;
    MPI_Allreduce(MPI_IN_PLACE, &seconds, 1, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
    if (is("crash"))
        raise(SIGKILL);

    MPI_Offset size = 0;
    MPI_File_get_size(file, &size);
    if (world_rank() == 0)
        printf("time %.12g\nsize %ld\nfirst %d\n", seconds, size, data[0]);
    free(data);
    MPI_File_close(&file);
    return MPI_Finalize();
}
