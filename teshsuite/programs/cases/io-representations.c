// ranks: 2
// Files in external32, and in a representation of the program's.
#include "check.h"

#include <string.h>

static MPI_File file;

static void expect_bytes(const void *expected, int count)
{
    unsigned char bytes[64];
    MPI_Status status;
    int got = 0;
    MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL);
    MPI_File_read_all(file, bytes, sizeof bytes, MPI_BYTE, &status);
    MPI_Get_count(&status, MPI_BYTE, &got);
    CHECK(got == count && memcmp(bytes, expected, (size_t)count) == 0);
    MPI_File_set_size(file, 0);
}

// The ranks take turns. A stride in elements shrinks with them: a long has 4 bytes in the file.
static void write_and_read(const char *datarep, MPI_Aint bytes_in_file)
{
    MPI_Datatype alternate;
    MPI_Type_vector(2, 1, 2, MPI_LONG, &alternate);
    MPI_Type_commit(&alternate);
    CHECK(!MPI_File_set_view(file, world_rank() * bytes_in_file, MPI_LONG, alternate, datarep,
                             MPI_INFO_NULL));
    MPI_Aint extent = 0;
    MPI_File_get_type_extent(file, alternate, &extent);
    CHECK(extent == 3 * bytes_in_file);
    MPI_Type_free(&alternate);

    char name[MPI_MAX_DATAREP_STRING];
    MPI_Datatype etype;
    MPI_Offset displacement = -1;
    MPI_File_get_view(file, &displacement, &etype, &alternate, name);
    MPI_Type_get_extent(alternate, &(MPI_Aint){0}, &extent);
    CHECK(etype == MPI_LONG && extent == 3 * sizeof(long) && strcmp(name, datarep) == 0);
    CHECK(displacement == world_rank() * bytes_in_file);
    MPI_Type_free(&alternate);

    long values[2] = {1 + world_rank(), -3 - world_rank()};
    long back[3] = {0, 0, 77};
    MPI_Status status;
    int count = 0;
    CHECK(!MPI_File_write_all(file, values, 2, MPI_LONG, &status));
    MPI_Get_count(&status, MPI_LONG, &count);
    CHECK(count == 2);
    CHECK(!MPI_File_read_at(file, 0, back, 2 + world_rank(), MPI_LONG, &status));
    MPI_Get_count(&status, MPI_LONG, &count); // rank 1 has met the end of the file
    CHECK(count == 2 && back[0] == values[0] && back[1] == values[1] && back[2] == 77);
}

static int widen(void *buffer, MPI_Datatype type, int count, void *in_file, MPI_Offset first,
                 void *state)
{
    (void)type, (void)state;
    for (int i = 0; i < count; i++)
        ((long *)buffer)[first + i] = (long)((signed char *)in_file)[i];
    return MPI_SUCCESS;
}

static int narrow(void *buffer, MPI_Datatype type, int count, void *in_file, MPI_Offset first,
                  void *state)
{
    for (int i = 0; i < count && type == MPI_LONG; i++)
        ((signed char *)in_file)[i] = (signed char)((long *)buffer)[first + i];
    return type == MPI_LONG && state == &file ? MPI_SUCCESS : MPI_ERR_OTHER;
}

static int one_byte(MPI_Datatype type, MPI_Aint *extent, void *state)
{
    (void)type, (void)state;
    *extent = 1;
    return MPI_SUCCESS;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    CHECK(!MPI_File_open(MPI_COMM_WORLD, "representations.dat",
                         MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL,
                         &file));
    write_and_read("external32", 4);
    expect_bytes("\0\0\0\1\0\0\0\2\xff\xff\xff\xfd\xff\xff\xff\xfc", 16);

    CHECK(!MPI_Register_datarep("tiny", widen, narrow, one_byte, &file));
    CHECK(MPI_Register_datarep("tiny", widen, narrow, one_byte, NULL) == MPI_ERR_DUP_DATAREP);
    write_and_read("tiny", 1);
    CHECK(MPI_File_write_all(file, &(int){0}, 1, MPI_INT, MPI_STATUS_IGNORE) == MPI_ERR_CONVERSION);
    expect_bytes("\1\2\xfd\xfc", 4);
    MPI_File_close(&file);
    return finish();
}
