// ranks: 1
// A struct type is padded to its strictest member, as in C, but bounds set by resizing are kept
// exactly. A block of length zero is absent from the type map, so it adds no bound and no padding.
#include "check.h"
#include <stddef.h>

struct sample {
    double value;
    char flag;
};

// Do two blocks, the first of one element at offset zero, make a type with these bounds?
static int spans(MPI_Datatype first, MPI_Datatype second, int length, MPI_Aint at, MPI_Aint lb,
                 MPI_Aint extent)
{
    MPI_Datatype type;
    MPI_Aint got_lb, got_extent;
    MPI_Type_create_struct(2, (int[]){1, length}, (MPI_Aint[]){0, at},
                           (MPI_Datatype[]){first, second}, &type);
    MPI_Type_get_extent(type, &got_lb, &got_extent);
    MPI_Type_free(&type);
    return got_lb == lb && got_extent == extent;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);

    MPI_Datatype sample, bounded, members[] = {MPI_DOUBLE, MPI_CHAR};
    MPI_Aint offsets[] = {offsetof(struct sample, value), offsetof(struct sample, flag)};
    MPI_Type_create_struct(2, (int[]){1, 1}, offsets, members, &sample);
    MPI_Type_commit(&sample);
    struct sample out[3] = {{1.5, 'a'}, {2.5, 'b'}, {3.5, 'c'}}, in[3] = {{0, 0}};
    MPI_Sendrecv(out, 3, sample, 0, 0, in, 3, sample, 0, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    for (int i = 0; i < 3; i++)
        CHECK(in[i].value == out[i].value && in[i].flag == out[i].flag);

    CHECK(spans(MPI_DOUBLE, MPI_CHAR, 1, 8, 0, 16));
    CHECK(spans(MPI_SHORT, MPI_CHAR, 1, 2, 0, 4));
    CHECK(spans(sample, MPI_CHAR, 1, 16, 0, 24));
    CHECK(spans(MPI_INT, MPI_INT, 0, 400, 0, 4));
    CHECK(spans(MPI_CHAR, MPI_DOUBLE, 0, -400, 0, 1));

    MPI_Type_create_resized(MPI_INT, -4, 10, &bounded);
    CHECK(spans(bounded, bounded, 2, 14, -4, 34));
    CHECK(spans(bounded, bounded, 1, -12, -16, 22));
    CHECK(spans(MPI_INT, bounded, 0, 40, 0, 4));
    MPI_Type_free(&sample);
    MPI_Type_free(&bounded);

    return finish();
}
