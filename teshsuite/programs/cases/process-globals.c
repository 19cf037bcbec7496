// ranks: 4
// Each rank is a process: its globals and statics start from their initial values and only it
// changes them.
#include "check.h"

int initialised = 7;
int zeroed[5000];
int *volatile last_slot = &zeroed[4999];
static volatile double file_static = 0.5;

static int next_ticket(void)
{
    static volatile int ticket = 100;
    return ticket++;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    int rank = world_rank();

    for (int turn = 0; turn < 4; turn++) {
        if (turn == rank) {
            CHECK(initialised == 7 && zeroed[4999] == 0 && file_static == 0.5);
            initialised += rank + 1;
            file_static += rank + 1;
            *last_slot = 50 + rank;
            for (int i = 0; i <= rank; i++)
                CHECK(next_ticket() == 100 + i);
        }
        MPI_Barrier(MPI_COMM_WORLD);
    }
    CHECK(initialised == 8 + rank);
    CHECK(file_static == 1.5 + rank);
    CHECK(zeroed[4999] == 50 + rank);
    CHECK(next_ticket() == 101 + rank);

    return finish();
}
