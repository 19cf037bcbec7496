// Writes a chunked dataset with a fill value collectively, leaves some of it unwritten, and reads
// it back with another split between the ranks.
#include "check.h"

#include <hdf5.h>

enum { ROWS = 101, WRITTEN_ROWS = 90, COLUMNS = 67, FILL = -7 };

static int values[ROWS * COLUMNS];

static int value_at(int row, int column)
{
    return row < WRITTEN_ROWS ? 1000 * row + column : FILL;
}

// Of the first `length` indices of a dimension, those that are dealt to this rank.
static hsize_t dealt(int length)
{
    return (hsize_t)(length - world_rank() + world_size() - 1) / (hsize_t)world_size();
}

static void transfer(hid_t dataset, int writes, const hsize_t *start, const hsize_t *stride,
                     const hsize_t *count)
{
    hid_t in_file = H5Dget_space(dataset);
    hid_t in_memory = H5Screate_simple(2, count, NULL);
    hid_t how = H5Pcreate(H5P_DATASET_XFER);
    H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start, stride, count, NULL);
    H5Pset_dxpl_mpio(how, H5FD_MPIO_COLLECTIVE);
    CHECK((writes ? H5Dwrite(dataset, H5T_NATIVE_INT, in_memory, in_file, how, values)
                  : H5Dread(dataset, H5T_NATIVE_INT, in_memory, in_file, how, values)) >= 0);
    H5D_mpio_actual_io_mode_t mode = H5D_MPIO_NO_COLLECTIVE;
    H5Pget_mpio_actual_io_mode(how, &mode);
    CHECK(mode == H5D_MPIO_CHUNK_COLLECTIVE);
    H5Pclose(how);
    H5Sclose(in_memory);
    H5Sclose(in_file);
    CHECK(H5Dclose(dataset) >= 0);
}

static void write_rows(hid_t file)
{
    hid_t layout = H5Pcreate(H5P_DATASET_CREATE);
    H5Pset_chunk(layout, 2, (hsize_t[]){8, 10});
    H5Pset_fill_value(layout, H5T_NATIVE_INT, &(int){FILL});
    H5Pset_fill_time(layout, H5D_FILL_TIME_ALLOC);
    H5Pset_obj_track_times(layout, 0);
    hid_t space = H5Screate_simple(2, (hsize_t[]){ROWS, COLUMNS}, NULL);
    hid_t dataset =
        H5Dcreate2(file, "grid", H5T_STD_I32LE, space, H5P_DEFAULT, layout, H5P_DEFAULT);
    for (int i = 0; i < (int)dealt(WRITTEN_ROWS) * COLUMNS; i++)
        values[i] = value_at(i / COLUMNS * world_size() + world_rank(), i % COLUMNS);
    transfer(dataset, 1, (hsize_t[]){world_rank(), 0}, (hsize_t[]){world_size(), 1},
             (hsize_t[]){dealt(WRITTEN_ROWS), COLUMNS});
    H5Sclose(space);
    H5Pclose(layout);
    CHECK(H5Fclose(file) >= 0);
}

static void read_columns(hid_t file)
{
    int columns = (int)dealt(COLUMNS);
    transfer(H5Dopen2(file, "grid", H5P_DEFAULT), 0, (hsize_t[]){0, world_rank()},
             (hsize_t[]){1, world_size()}, (hsize_t[]){ROWS, columns});
    for (int i = 0; i < ROWS * columns; i++)
        CHECK(values[i] == value_at(i / columns, i % columns * world_size() + world_rank()));
    CHECK(H5Fclose(file) >= 0);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    CHECK(argc == 2);
    hid_t access = H5Pcreate(H5P_FILE_ACCESS);
    H5Pset_fapl_mpio(access, MPI_COMM_WORLD, MPI_INFO_NULL);
    write_rows(H5Fcreate(argv[1], H5F_ACC_TRUNC, H5P_DEFAULT, access));
    read_columns(H5Fopen(argv[1], H5F_ACC_RDONLY, access));
    H5Pclose(access);
    return finish();
}
