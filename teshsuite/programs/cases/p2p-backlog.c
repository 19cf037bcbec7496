// A sender far ahead of its receiver: equal messages share their copy, and each still arrives
// whole.
//
// ranks: 1
#include "check.h"

#include <string.h>
#include <sys/resource.h>

enum { MESSAGES = 4000, BYTES = 30000, IN_A_ROW = 500, CANCELLED = 7 };

static char rows[MESSAGES / IN_A_ROW][BYTES], got[BYTES];
static MPI_Request sends[MESSAGES];

static long peak_bytes(void)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss * 1024;
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    for (int row = 0; row < MESSAGES / IN_A_ROW; row++)
        rows[row][BYTES - 1] = (char)row;
    long before = peak_bytes();
    for (int i = 0; i < MESSAGES; i++) {
        MPI_Isend(rows[i / IN_A_ROW], BYTES, MPI_CHAR, 0, i, MPI_COMM_SELF, &sends[i]);
        if (i % CANCELLED != 0)
            MPI_Wait(&sends[i], MPI_STATUS_IGNORE);
    }
    CHECK(peak_bytes() - before < (long)MESSAGES * BYTES / 4);

    for (int step = 0; step < MESSAGES; step++) {
        int i = step * 1237 % MESSAGES;
        MPI_Status status;
        int flag = 0;
        if (i % CANCELLED == 0) {
            MPI_Cancel(&sends[i]);
            MPI_Wait(&sends[i], &status);
            MPI_Test_cancelled(&status, &flag);
            CHECK(flag);
            continue;
        }
        MPI_Recv(got, BYTES, MPI_CHAR, 0, i, MPI_COMM_SELF, MPI_STATUS_IGNORE);
        CHECK(memcmp(got, rows[i / IN_A_ROW], BYTES) == 0);
        // This takes any memory that has been given back too early.
        memset(got, 'x', BYTES);
        MPI_Send(got, BYTES, MPI_CHAR, 0, MESSAGES, MPI_COMM_SELF);
        MPI_Recv(got, BYTES, MPI_CHAR, 0, MESSAGES, MPI_COMM_SELF, MPI_STATUS_IGNORE);
    }
    return finish();
}
