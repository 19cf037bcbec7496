// ranks: 5
// Every form of reading and writing puts the same bytes in the same places.
#include "check.h"

#include <string.h>

enum { COUNT = 600 };
enum form { BLOCKING, NONBLOCKING, COLLECTIVE, NONBLOCKING_COLLECTIVE, SPLIT, FORMS };

static int values[COUNT]; // a global, which is swapped out while another rank moves it
static MPI_File file;

// A null offset stands for the rank's own pointer.
#define ACCESS(verb, form, offset, status)                                                         \
    do {                                                                                           \
        MPI_Request request = MPI_REQUEST_NULL;                                                    \
        if ((form) == BLOCKING)                                                                    \
            EITHER(verb, , offset, status);                                                        \
        else if ((form) == COLLECTIVE)                                                             \
            EITHER(verb, _all, offset, status);                                                    \
        else if ((form) == NONBLOCKING)                                                            \
            EITHER(i##verb, , offset, &request);                                                   \
        else if ((form) == NONBLOCKING_COLLECTIVE)                                                 \
            EITHER(i##verb, _all, offset, &request);                                               \
        else if (offset)                                                                           \
            CHECK(!MPI_File_##verb##_at_all_begin(file, *(offset), values, COUNT, MPI_INT) &&      \
                  !MPI_File_##verb##_at_all_end(file, values, status));                            \
        else                                                                                       \
            CHECK(!MPI_File_##verb##_all_begin(file, values, COUNT, MPI_INT) &&                    \
                  !MPI_File_##verb##_all_end(file, values, status));                               \
        if (request != MPI_REQUEST_NULL)                                                           \
            MPI_Wait(&request, status);                                                            \
    } while (0)
#define EITHER(verb, all, offset, last)                                                            \
    CHECK(!((offset) ? MPI_File_##verb##_at##all(file, *(offset), values, COUNT, MPI_INT, last)    \
                     : MPI_File_##verb##all(file, values, COUNT, MPI_INT, last)))

static int count_of(const MPI_Status *status)
{
    int count = -1;
    MPI_Get_count(status, MPI_INT, &count);
    return count;
}

static int write_values(enum form form, const MPI_Offset *offset)
{
    MPI_Status status;
    ACCESS(write, form, offset, &status);
    return count_of(&status);
}

static int read_values(enum form form, const MPI_Offset *offset)
{
    MPI_Status status;
    memset(values, -1, sizeof values);
    ACCESS(read, form, offset, &status);
    return count_of(&status);
}

static void settle(void)
{
    MPI_File_sync(file);
    meet();
    MPI_File_sync(file);
}

// The file must hold 0, 1, 2...
static void check_with_stdio(int total)
{
    FILE *stream = fopen("forms.dat", "rb");
    int value = 0;
    for (int i = 0; i < total; i++)
        CHECK(fread(&value, sizeof value, 1, stream) == 1 && value == i);
    CHECK(fgetc(stream) == EOF);
    fclose(stream);
    meet();
}

// Ranks take turns, a value each.
static void deal_out(enum form form, int has_offset)
{
    int rank = world_rank();
    int size = world_size();
    MPI_Datatype every_nth;
    MPI_Type_create_resized(MPI_INT, 0, size * (MPI_Aint)sizeof(int), &every_nth);
    MPI_Type_commit(&every_nth);
    MPI_File_set_size(file, 0);
    MPI_File_set_view(file, rank * (MPI_Offset)sizeof(int), MPI_INT, every_nth, "native",
                      MPI_INFO_NULL);
    MPI_Type_free(&every_nth);
    for (MPI_Offset first = 0; first <= COUNT; first += COUNT) {
        for (int i = 0; i < COUNT; i++)
            values[i] = (int)(first + i) * size + rank;
        CHECK(write_values(form, has_offset ? &first : NULL) == COUNT);
    }
    MPI_Offset position = -1;
    MPI_File_get_position(file, &position);
    CHECK(position == (has_offset ? 0 : 2 * COUNT));
    settle();
    check_with_stdio(2 * COUNT * size);

    MPI_File_seek(file, -100, MPI_SEEK_END);
    MPI_File_get_position(file, &position);
    CHECK(position == 2 * COUNT - 100);
    CHECK(read_values(form, has_offset ? &position : NULL) == 100); // the file ends there
    for (int i = 0; i < COUNT; i++)
        CHECK(values[i] == (i < 100 ? (int)(position + i) * size + rank : -1));
    MPI_File_get_byte_offset(file, 3, &position);
    CHECK(position == (3 * size + rank) * (MPI_Offset)sizeof(int));
    meet();
}

static void share_the_pointer(void)
{
    int rank = world_rank();
    int size = world_size();
    int before = rank * (rank - 1) / 2; // each rank writes as many values as its number
    int total = size * (size - 1) / 2;
    MPI_Status status;
    MPI_File_set_size(file, 0);
    MPI_File_set_view(file, 0, MPI_INT, MPI_INT, "native", MPI_INFO_NULL);
    for (int i = 0; i < COUNT; i++)
        values[i] = before + i;
    MPI_File_write_ordered(file, values, rank, MPI_INT, &status);
    MPI_File_write_ordered_begin(file, values + total, rank, MPI_INT);
    MPI_File_write_ordered_end(file, values + total, &status);
    CHECK(count_of(&status) == rank);
    settle();
    check_with_stdio(2 * total);

    MPI_File_seek_shared(file, -total, MPI_SEEK_CUR);
    MPI_File_read_ordered(file, values, 1, MPI_INT, &status);
    CHECK(values[0] == total + rank);
    MPI_File_seek_shared(file, 0, MPI_SEEK_SET);
    MPI_Request request;
    MPI_File_iread_shared(file, &values[0], 1, MPI_INT, &request);
    MPI_File_read_shared(file, &values[1], 1, MPI_INT, &status);
    MPI_Wait(&request, &status);
    int seen = 1 << values[0] | 1 << values[1];
    MPI_Allreduce(MPI_IN_PLACE, &seen, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
    CHECK(seen == (1 << 2 * size) - 1); // each value went to one rank
    MPI_Offset position = -1;
    MPI_File_get_position_shared(file, &position);
    CHECK(position == 2L * size);
    meet();
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Info hints;
    MPI_Info_create(&hints);
    MPI_Info_set(hints, "cb_buffer_size", "1001"); // many windows, which split values
    MPI_Info_set(hints, "ind_wr_buffer_size", "777");
    CHECK(!MPI_File_open(MPI_COMM_WORLD, "forms.dat",
                         MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, hints, &file));
    MPI_Info_free(&hints);
    char text[16] = "";
    int is_set = 0;
    MPI_File_get_info(file, &hints);
    MPI_Info_get(hints, "cb_buffer_size", sizeof text - 1, text, &is_set);
    CHECK(is_set && strcmp(text, "1001") == 0);
    MPI_Info_free(&hints);

    for (enum form form = 0; form < FORMS; form++)
        for (int has_offset = 0; has_offset <= 1; has_offset++)
            deal_out(form, has_offset);
    share_the_pointer();
    CHECK(MPI_File_f2c(MPI_File_c2f(file)) == file);
    CHECK(!MPI_File_close(&file) && file == MPI_FILE_NULL);
    meet();
    CHECK(!fopen("forms.dat", "rb"));
    return finish();
}
