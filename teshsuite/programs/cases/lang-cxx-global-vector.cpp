// ranks: 3
// Constructors of globals run once in every rank, so each has its own vector and its own storage
// behind it.
#include "check.h"
#include <vector>

std::vector<int> history = {1, 2, 3};

struct Registrar {
    Registrar()
    {
        history.push_back(4);
    }
} registrar;

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();

    CHECK((history == std::vector<int>{1, 2, 3, 4}));
    history[0] = 10 + rank;
    MPI_Barrier(MPI_COMM_WORLD);
    CHECK(history[0] == 10 + rank);

    history.resize(1000UL * (rank + 1), 20 + rank);
    int left = (rank + 2) % 3, right = (rank + 1) % 3;
    MPI_Sendrecv_replace(history.data(), 500, MPI_INT, right, 0, left, 0, MPI_COMM_WORLD,
                         MPI_STATUS_IGNORE);
    CHECK(history.size() == 1000UL * (rank + 1));
    CHECK(history[0] == 10 + left && history[499] == 20 + left && history[500] == 20 + rank);

    return finish();
}
