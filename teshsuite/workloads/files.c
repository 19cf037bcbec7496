// usage: files PATTERN BLOCKS BYTES. Each rank writes that many blocks, which lie between those of
// the others, and reads them back. Prints "time SECONDS", and fails if a byte is wrong.
//   small       one call for each block
//   strided     one call, through a view
//   collective  one collective call, through a view
//   ordered     one call for each block, at the shared pointer
//   private     one call for each block, in a file for each rank
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *pattern;
static int rank, ranks, blocks, bytes;

static int is(const char *name)
{
    return strcmp(pattern, name) == 0;
}

static void interleave(MPI_File file)
{
    MPI_Datatype block;
    MPI_Datatype spaced;
    MPI_Type_contiguous(bytes, MPI_BYTE, &block);
    MPI_Type_create_resized(block, 0, (MPI_Aint)bytes * ranks, &spaced);
    MPI_Type_commit(&spaced);
    MPI_File_set_view(file, (MPI_Offset)bytes * rank, MPI_BYTE, spaced, "native", MPI_INFO_NULL);
    MPI_Type_free(&block);
    MPI_Type_free(&spaced);
}

#define ACCESS(form, ...)                                                                          \
    (writes ? MPI_File_write##form(__VA_ARGS__, MPI_BYTE, MPI_STATUS_IGNORE)                       \
            : MPI_File_read##form(__VA_ARGS__, MPI_BYTE, MPI_STATUS_IGNORE))

static void move(MPI_File file, char *data, int writes)
{
    if (is("strided") || is("collective")) {
        interleave(file);
        if (is("strided"))
            ACCESS(, file, data, blocks * bytes);
        else
            ACCESS(_all, file, data, blocks * bytes);
        return;
    }
    for (MPI_Offset block = 0; block < blocks; block++, data += bytes) {
        if (is("small"))
            ACCESS(_at, file, (block * ranks + rank) * bytes, data, bytes);
        else if (is("ordered"))
            ACCESS(_ordered, file, data, bytes);
        else if (is("private"))
            ACCESS(, file, data, bytes);
    }
}

static void open_and_move(char *data, int writes)
{
    char name[32];
    snprintf(name, sizeof name, "files-%d.dat", is("private") ? rank : 0);
    MPI_File file;
    MPI_File_open(is("private") ? MPI_COMM_SELF : MPI_COMM_WORLD, name,
                  writes ? MPI_MODE_CREATE | MPI_MODE_WRONLY
                         : MPI_MODE_RDONLY | MPI_MODE_DELETE_ON_CLOSE,
                  MPI_INFO_NULL, &file);
    move(file, data, writes);
    MPI_File_close(&file);
}

static char byte_at(size_t index)
{
    return (char)(1 + (index + 7 * (size_t)rank) % 127);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    MPI_File_set_errhandler(MPI_FILE_NULL, MPI_ERRORS_ARE_FATAL);
    if (argc != 4)
        return MPI_Abort(MPI_COMM_WORLD, 2);
    pattern = argv[1];
    blocks = (int)strtol(argv[2], NULL, 10);
    bytes = (int)strtol(argv[3], NULL, 10);
    size_t total = (size_t)blocks * (size_t)bytes;
    char *data = malloc(total);
    for (size_t i = 0; i < total; i++)
        data[i] = byte_at(i);
    open_and_move(data, 1);
    memset(data, 0, total);
    open_and_move(data, 0);
    size_t wrong = 0;
    for (size_t i = 0; i < total; i++)
        wrong += data[i] != byte_at(i);
    free(data);
    if (rank == 0)
        printf("time %.9g\n", MPI_Wtime());
    MPI_Finalize();
    return wrong > 0;
}
