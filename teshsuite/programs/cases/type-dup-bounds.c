// ranks: 1
// A duplicate keeps the bound markers of its original, and passes them on. True bounds cover only
// the data, so markers do not move them. A count of zero makes an empty type.
#include "check.h"

static int has_bounds(MPI_Datatype type, MPI_Aint lb, MPI_Aint extent, MPI_Aint true_lb,
                      MPI_Aint true_extent)
{
    MPI_Aint got[4];
    MPI_Type_get_extent(type, &got[0], &got[1]);
    MPI_Type_get_true_extent(type, &got[2], &got[3]);
    return got[0] == lb && got[1] == extent && got[2] == true_lb && got[3] == true_extent;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);

    MPI_Datatype plain, marked, copy, three, shifted, empty;
    MPI_Type_dup(MPI_INT, &plain);
    MPI_Type_create_resized(plain, -4, 12, &marked);
    MPI_Type_dup(marked, &copy);
    MPI_Type_free(&plain);
    MPI_Type_free(&marked);
    CHECK(has_bounds(copy, -4, 12, 0, 4));
    MPI_Type_contiguous(3, copy, &three);
    CHECK(has_bounds(three, -4, 36, 0, 28));
    MPI_Type_create_hindexed(2, (int[]){0, 2}, (MPI_Aint[]){400, 40}, copy, &shifted);
    CHECK(has_bounds(shifted, 36, 24, 40, 16));

    int values[] = {0, 1, 2, 3, 4, 5, 6, 7, 8}, got[3] = {0}, size = -1;
    MPI_Type_commit(&three);
    MPI_Sendrecv(&values[1], 1, three, 0, 0, got, 3, MPI_INT, 0, 0, MPI_COMM_WORLD,
                 MPI_STATUS_IGNORE);
    CHECK(got[0] == 1 && got[1] == 4 && got[2] == 7);

    MPI_Aint lb = -1, extent = -1;
    MPI_Type_vector(0, 2, 5, MPI_INT, &empty);
    MPI_Type_size(empty, &size);
    MPI_Type_get_extent(empty, &lb, &extent);
    CHECK(size == 0 && lb == 0 && extent == 0);
    MPI_Type_free(&copy);
    MPI_Type_free(&three);
    MPI_Type_free(&shifted);
    MPI_Type_free(&empty);

    return finish();
}
