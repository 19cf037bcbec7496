// ranks: 4
// Seeded random views, buffers and hints, against a copy of the file that is kept in memory.
#include "check.h"

#include <string.h>

enum { TRIALS = 150, MOST_BLOCKS = 40, MOST_BYTES = 3000, FILE_ROOM = 1 << 20, RANKS = 4 };

static unsigned char copy[FILE_ROOM], found[FILE_ROOM];

// All ranks draw the same numbers.
static int below(int bound)
{
    static unsigned long state = 2024;
    state = state * 6364136223846793005UL + 1442695040888963407UL;
    return (int)((state >> 33) % (unsigned)bound);
}

struct plan {
    int blocks, lengths[MOST_BLOCKS], starts[MOST_BLOCKS];
    int size, extent, displacement, position, bytes, buffer_stride;
};

static struct plan draw_plan(void)
{
    struct plan plan = {.blocks = 1 + below(MOST_BLOCKS), .displacement = below(500)};
    int widest_gap = 1 << below(7);
    for (int i = 0; i < plan.blocks; i++) {
        plan.starts[i] = plan.extent + below(widest_gap);
        plan.size += plan.lengths[i] = below(20) + (i == 0);
        plan.extent = plan.starts[i] + plan.lengths[i];
    }
    plan.extent += below(widest_gap);
    plan.position = below(300);
    plan.bytes = below(5) ? below(MOST_BYTES) : 0;
    plan.buffer_stride = 1 + below(2);
    return plan;
}

static int offset_of(const struct plan *plan, int index)
{
    int position = plan->position + index;
    int rest = position % plan->size;
    int block = 0;
    while (rest >= plan->lengths[block])
        rest -= plan->lengths[block++];
    return plan->displacement + position / plan->size * plan->extent + plan->starts[block] + rest;
}

static MPI_Datatype resized(MPI_Datatype type, int extent)
{
    MPI_Type_create_resized(type, 0, extent, &type);
    MPI_Type_commit(&type);
    return type;
}

static void set_view(MPI_File file, const struct plan *plan)
{
    MPI_Info hints;
    MPI_Info_create(&hints);
    static const char *const keys[] = {"cb_buffer_size", "ind_rd_buffer_size", "ind_wr_buffer_size",
                                       "cb_nodes"};
    for (int i = 0; i < 4; i++) {
        char number[16];
        snprintf(number, sizeof number, "%d", i < 3 ? 512 + below(5000) : 1 + below(RANKS));
        MPI_Info_set(hints, keys[i], number);
    }
    MPI_Datatype type;
    MPI_Type_indexed(plan->blocks, plan->lengths, plan->starts, MPI_BYTE, &type);
    CHECK(!MPI_File_set_view(file, plan->displacement, MPI_BYTE, resized(type, plan->extent),
                             "native", hints));
    MPI_Info_free(&hints);
}

static void try_once(MPI_File file, int trial)
{
    static int file_size;
    static unsigned char buffer[2 * MOST_BYTES];
    struct plan plans[RANKS];
    for (int rank = 0; rank < RANKS; rank++)
        plans[rank] = draw_plan();
    const struct plan *mine = &plans[world_rank()];
    int stride = mine->buffer_stride;
    int is_collective = below(2);
    MPI_Datatype element = resized(MPI_BYTE, stride);
    set_view(file, mine);

    MPI_Status status;
    int count = 0;
    memset(buffer, 0xEE, sizeof buffer);
    (is_collective ? MPI_File_read_at_all : MPI_File_read_at)(file, mine->position, buffer,
                                                              mine->bytes, element, &status);
    MPI_Get_count(&status, MPI_BYTE, &count);
    for (int i = 0; i < mine->bytes; i++) {
        int offset = offset_of(mine, i);
        CHECK((i < count) == (offset < file_size));
        CHECK(buffer[(size_t)i * stride] == (i < count ? copy[offset] : 0xEE));
    }

    // What a byte becomes depends on its offset alone, so ranks may overlap.
    for (int rank = 0; rank < RANKS; rank++) {
        for (int i = 0; i < plans[rank].bytes; i++) {
            int offset = offset_of(&plans[rank], i);
            copy[offset] = (unsigned char)(offset % 251 + trial);
            file_size = offset >= file_size ? offset + 1 : file_size;
            if (rank == world_rank())
                buffer[(size_t)i * stride] = copy[offset];
        }
    }
    meet();
    (is_collective ? MPI_File_write_at_all : MPI_File_write_at)(file, mine->position, buffer,
                                                                mine->bytes, element, &status);
    MPI_File_set_view(file, 0, MPI_BYTE, MPI_BYTE, "native", MPI_INFO_NULL);
    MPI_File_read(file, found, FILE_ROOM, MPI_BYTE, &status);
    MPI_Get_count(&status, MPI_BYTE, &count);
    CHECK(count == file_size && memcmp(found, copy, (size_t)count) == 0);
    if (below(4) == 0) {
        int shorter = below(file_size + 1);
        MPI_File_set_size(file, shorter);
        memset(copy + shorter, 0, (size_t)(file_size - shorter));
        file_size = shorter;
    }
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_File file;
    CHECK(!MPI_File_open(MPI_COMM_WORLD, "random.dat",
                         MPI_MODE_CREATE | MPI_MODE_RDWR | MPI_MODE_DELETE_ON_CLOSE, MPI_INFO_NULL,
                         &file));
    MPI_File_set_atomicity(file, 1);
    for (int trial = 0; trial < TRIALS; trial++)
        try_once(file, trial);
    MPI_File_close(&file);
    return finish();
}
