// ranks: 5
// A split orders ranks by key, then by old rank, and leaves out MPI_UNDEFINED. A duplicate has the
// same ranks, but its messages never match a receive on the original.
#include "check.h"

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();

    const int keys[] = {7, -3, 0, 7, -9}, world_rank_of[] = {4, 1, 0, 3};
    MPI_Comm part, twin;
    MPI_Comm_split(MPI_COMM_WORLD, rank == 2 ? MPI_UNDEFINED : 1, keys[rank], &part);
    CHECK((part == MPI_COMM_NULL) == (rank == 2));

    if (rank != 2) {
        int me, relation, got, on_twin = 100 + rank, on_part = 200 + rank;
        MPI_Comm_rank(part, &me);
        CHECK(world_rank_of[me] == rank);
        MPI_Comm_dup(part, &twin);
        MPI_Comm_compare(part, twin, &relation);
        CHECK(relation == MPI_CONGRUENT);

        int left = (me + 3) % 4, right = (me + 1) % 4;
        MPI_Request request;
        MPI_Status status;
        MPI_Isend(&on_twin, 1, MPI_INT, right, 0, twin, &request);
        MPI_Sendrecv(&on_part, 1, MPI_INT, right, 0, &got, 1, MPI_INT, MPI_ANY_SOURCE, 0, part,
                     &status);
        CHECK(got == 200 + world_rank_of[left] && status.MPI_SOURCE == left);
        MPI_Recv(&got, 1, MPI_INT, left, 0, twin, MPI_STATUS_IGNORE);
        CHECK(got == 100 + world_rank_of[left]);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        MPI_Comm_free(&twin);
        MPI_Comm_free(&part);
    }

    return finish();
}
