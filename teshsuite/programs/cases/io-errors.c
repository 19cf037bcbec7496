// ranks: 3
// The error classes of files, their texts, and who is told.
#include "check.h"

#include <string.h>

static int class_of(int code)
{
    int class = -1;
    MPI_Error_class(code, &class);
    return class;
}

static int says(int code, const char *words)
{
    char text[MPI_MAX_ERROR_STRING];
    MPI_Error_string(code, text, &(int){0});
    return strstr(text, words) != NULL;
}

static int open_class(const char *name, int mode, MPI_File *file)
{
    return class_of(MPI_File_open(MPI_COMM_WORLD, name, mode, MPI_INFO_NULL, file));
}

static MPI_File told_file;
static int told_class;

// NOLINTNEXTLINE(readability-non-const-parameter): the standard's signature
static void note(MPI_File *file, int *code, ...)
{
    told_file = *file;
    told_class = class_of(*code);
}

static void refuse_to_open(void)
{
    MPI_File file;
    int code = MPI_File_open(MPI_COMM_WORLD, "absent.dat", MPI_MODE_RDONLY, MPI_INFO_NULL, &file);
    CHECK(class_of(code) == MPI_ERR_NO_SUCH_FILE && says(code, "absent.dat"));
    CHECK(file == MPI_FILE_NULL && class_of(MPI_File_sync(file)) == MPI_ERR_FILE);
    CHECK(class_of(MPI_File_delete("absent.dat", MPI_INFO_NULL)) == MPI_ERR_NO_SUCH_FILE);
    CHECK(open_class(".", MPI_MODE_RDONLY, &file) == MPI_ERR_BAD_FILE);
    CHECK(open_class("/dev/null", MPI_MODE_CREATE | MPI_MODE_EXCL | MPI_MODE_WRONLY, &file) ==
          MPI_ERR_FILE_EXISTS);
    CHECK(open_class("errors.dat", MPI_MODE_CREATE, &file) == MPI_ERR_AMODE);
    CHECK(open_class("errors.dat", MPI_MODE_CREATE | MPI_MODE_RDONLY, &file) == MPI_ERR_AMODE);
    CHECK(open_class("/dev/null", world_rank() ? MPI_MODE_RDONLY : MPI_MODE_RDWR, &file) ==
          MPI_ERR_NOT_SAME);
}

static void fill_the_disk(void)
{
    MPI_File file;
    MPI_Request request;
    int value = 0;
    CHECK(open_class("/dev/full", MPI_MODE_WRONLY, &file) == MPI_SUCCESS);
    CHECK(class_of(MPI_File_write(file, &value, 1, MPI_INT, MPI_STATUS_IGNORE)) ==
          MPI_ERR_NO_SPACE);
    CHECK(class_of(MPI_File_iwrite(file, &value, 1, MPI_INT, &request)) == MPI_ERR_NO_SPACE);
    // Every rank learns of it, the one that writes nothing too.
    CHECK(class_of(MPI_File_write_all(file, &value, world_rank() > 0, MPI_INT,
                                      MPI_STATUS_IGNORE)) == MPI_ERR_NO_SPACE);
    CHECK(!MPI_File_iwrite_all(file, &value, 1, MPI_INT, &request));
    CHECK(class_of(MPI_Wait(&request, MPI_STATUS_IGNORE)) == MPI_ERR_NO_SPACE);
    MPI_File_close(&file);
}

static int view_class(MPI_File file, int first, int second, const char *words)
{
    MPI_Datatype type;
    MPI_Type_create_indexed_block(2, 2, (int[]){first, second}, MPI_INT, &type);
    MPI_Type_commit(&type);
    int code = MPI_File_set_view(file, 0, MPI_INT, type, "native", MPI_INFO_NULL);
    CHECK(code == MPI_SUCCESS || says(code, words));
    MPI_Type_free(&type);
    return class_of(code);
}

static void misuse(MPI_File file)
{
    int value = 0;
    MPI_Status status;
    CHECK(view_class(file, 4, 0, "decrease") == MPI_ERR_IO);
    CHECK(view_class(file, -2, 0, "negative") == MPI_ERR_IO);
    CHECK(view_class(file, 0, 1, "overlap") == MPI_ERR_IO);
    CHECK(view_class(file, world_rank() ? 0 : 8, 4, world_rank() ? "another rank" : "decrease") ==
          MPI_ERR_IO);
    CHECK(view_class(file, 0, 4, "") == MPI_SUCCESS);
    CHECK(class_of(MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "ebcdic", MPI_INFO_NULL)) ==
          MPI_ERR_UNSUPPORTED_DATAREP);
    CHECK(class_of(MPI_File_read(file, &value, 1, MPI_INT, &status)) == MPI_ERR_ACCESS);
    CHECK(class_of(MPI_File_write(file, &value, 1, MPI_CHAR, &status)) == MPI_ERR_IO);
    CHECK(class_of(MPI_File_write_at(file, -1, &value, 1, MPI_INT, &status)) == MPI_ERR_ARG);
    CHECK(class_of(MPI_File_write_at(file, (1L << 61) - 2, &value, 1, MPI_INT, &status)) ==
          MPI_ERR_ARG);
    CHECK(class_of(MPI_File_seek(file, -1, MPI_SEEK_SET)) == MPI_ERR_ARG);
    CHECK(class_of(MPI_File_set_size(file, world_rank())) == MPI_ERR_NOT_SAME);
    CHECK(class_of(MPI_File_write_all_end(file, &value, &status)) == MPI_ERR_IO);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    refuse_to_open();
    fill_the_disk();

    MPI_File file;
    MPI_Errhandler handler;
    MPI_File_create_errhandler(note, &handler);
    MPI_File_set_errhandler(MPI_FILE_NULL, handler);
    MPI_Errhandler_free(&handler);
    open_class("absent.dat", MPI_MODE_RDONLY, &file);
    CHECK(told_class == MPI_ERR_NO_SUCH_FILE && told_file == MPI_FILE_NULL);
    CHECK(!open_class("errors.dat", MPI_MODE_CREATE | MPI_MODE_WRONLY, &file));
    misuse(file);
    CHECK(told_class == MPI_ERR_IO && told_file == file); // a file inherits the handler
    MPI_File stale = file;
    MPI_File_close(&file);
    CHECK(class_of(MPI_File_sync(stale)) == MPI_ERR_FILE);

    CHECK(!open_class("ufs:errors.dat",
                      MPI_MODE_RDONLY | MPI_MODE_SEQUENTIAL | MPI_MODE_DELETE_ON_CLOSE, &file));
    CHECK(class_of(MPI_File_write_shared(file, &told_class, 1, MPI_INT, MPI_STATUS_IGNORE)) ==
          MPI_ERR_READ_ONLY);
    CHECK(class_of(MPI_File_seek(file, 0, MPI_SEEK_SET)) == MPI_ERR_UNSUPPORTED_OPERATION);
    MPI_File_close(&file);
    return finish();
}
