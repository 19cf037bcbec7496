// Every kind of window and of epoch, on memory that is swapped out while it is reached.
// ranks: 4
#include "check.h"

#include <stdint.h>

enum { RANKS = 4, LONG = 20000 }; // LONG ints are too many to be copied when they are put

static int rank, next, previous;
static int cells[2 * LONG];

static MPI_Group group_of(int member)
{
    MPI_Group world = MPI_GROUP_NULL;
    MPI_Group group = MPI_GROUP_NULL;
    MPI_Comm_group(MPI_COMM_WORLD, &world);
    MPI_Group_incl(world, 1, &member, &group);
    MPI_Group_free(&world);
    return group;
}

static void check_fence(MPI_Win win)
{
    static int data[LONG];
    MPI_Datatype odd_cells = MPI_DATATYPE_NULL;
    MPI_Type_vector(LONG, 1, 2, MPI_INT, &odd_cells);
    MPI_Type_commit(&odd_cells);
    for (int i = 0; i < LONG; i++)
        data[i] = i + rank;
    MPI_Win_fence(MPI_MODE_NOPRECEDE, win);
    // The short one would arrive first, were they not kept in order.
    MPI_Accumulate(data, LONG, MPI_INT, next, 1, 1, odd_cells, MPI_REPLACE, win);
    MPI_Accumulate(&(int){100}, 1, MPI_INT, next, 1, 1, MPI_INT, MPI_SUM, win);
    MPI_Accumulate(data, LONG, MPI_INT, next, 1, 1, odd_cells, MPI_SUM, win);
    MPI_Type_free(&odd_cells);
    MPI_Win_fence(0, win);
    for (size_t i = 0; i < LONG; i++)
        CHECK(cells[2 * i] == 0 && cells[2 * i + 1] == 2 * ((int)i + previous) + (i ? 0 : 100));
    MPI_Get_c(data, 2, MPI_INT, previous, 2, 2, MPI_INT, win);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, win);
    CHECK(data[0] == 0 && data[1] == 2 * (1 + (rank + 2) % RANKS));
}

static void check_groups(MPI_Win win)
{
    MPI_Group origins = group_of(previous);
    MPI_Group targets = group_of(next);
    for (int round = 0; round < 4; round++) {
        int value = 10 * round + rank;
        int is_over = 0;
        smpi_execute_benched(1e-3 * ((rank + round) % RANKS));
        cells[0] = -1; // a put that did not wait for the post would be lost
        MPI_Win_post(origins, 0, win);
        MPI_Win_start(targets, 0, win);
        MPI_Put(&value, 1, MPI_INT, next, 0, 1, MPI_INT, win);
        MPI_Win_complete(win);
        while (round % 2 && !is_over)
            MPI_Win_test(win, &is_over);
        if (!is_over)
            MPI_Win_wait(win);
        CHECK(cells[0] == 10 * round + previous);
    }
    MPI_Group_free(&origins);
    MPI_Group_free(&targets);
}

// An increment in two steps is safe only if an exclusive lock keeps out every other kind.
static void check_locks(MPI_Win win)
{
    enum { ROUNDS = 10 };
    cells[0] = 0;
    meet();
    for (int round = 0; round < ROUNDS; round++) {
        int value = 0;
        if (rank < 2) {
            MPI_Win_lock(MPI_LOCK_EXCLUSIVE, 0, 0, win);
            MPI_Get(&value, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
            MPI_Win_flush_local(0, win);
            smpi_execute_benched(1e-4);
            MPI_Put(&(int){value + 1}, 1, MPI_INT, 0, 0, 1, MPI_INT, win);
        } else {
            rank == 2 ? MPI_Win_lock(MPI_LOCK_SHARED, 0, 0, win) : MPI_Win_lock_all(0, win);
            MPI_Fetch_and_op(&(int){1}, &value, MPI_INT, 0, 0, MPI_SUM, win);
        }
        rank < 3 ? MPI_Win_unlock(0, win) : MPI_Win_unlock_all(win);
    }
    meet();
    CHECK(rank > 0 || cells[0] == RANKS * ROUNDS);
}

static int fetch_own(MPI_Win win)
{
    int value = 0;
    MPI_Request request = MPI_REQUEST_NULL;
    if (rank == 2) {
        MPI_Fetch_and_op(NULL, &value, MPI_INT, rank, 0, MPI_NO_OP, win);
        MPI_Win_flush(rank, win);
    } else {
        MPI_Rget(&value, 1, MPI_INT, rank, 0, 1, MPI_INT, win, &request);
        MPI_Wait(&request, MPI_STATUS_IGNORE); // NOLINT(clang-analyzer-optin.mpi.MPI-Checker)
    }
    return value;
}

// A token goes round, and each rank spins for it in another way.
static void check_spinning(MPI_Win win)
{
    int found = -1;
    cells[0] = 0;
    meet();
    MPI_Win_lock_all(0, win);
    if (rank == 0)
        smpi_execute_benched(1e-3);
    while (rank == 1 && !*(volatile int *)cells)
        MPI_Win_sync(win);
    while (rank > 1 && !fetch_own(win)) {
    }
    MPI_Compare_and_swap(&(int){9}, &(int){1}, &found, MPI_INT, next, 0, win);
    MPI_Compare_and_swap(&(int){7}, &(int){0}, &found, MPI_INT, next, 0, win);
    MPI_Win_unlock_all(win);
    meet();
    CHECK(found == 0 && cells[0] == 7);
}

static void check_errors(MPI_Win win)
{
    int value = 0;
    MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
    CHECK(MPI_Put(&value, 1, MPI_INT, next, 0, 1, MPI_INT, win) == MPI_ERR_RMA_SYNC);
    CHECK(MPI_Win_lock(0, next, 0, win) == MPI_ERR_LOCKTYPE);
    CHECK(MPI_Win_lock_all(MPI_MODE_NOPUT, win) == MPI_ERR_ASSERT);
    CHECK(MPI_Win_attach(win, &value, 1) == MPI_ERR_RMA_FLAVOR);
    MPI_Win_lock(MPI_LOCK_SHARED, next, 0, win);
    CHECK(MPI_Put(&value, 1, MPI_INT, previous, 0, 1, MPI_INT, win) == MPI_ERR_RMA_SYNC);
    CHECK(MPI_Put(&value, 1, MPI_INT, RANKS, 0, 1, MPI_INT, win) == MPI_ERR_RANK);
    CHECK(MPI_Put(&value, 1, MPI_INT, next, -1, 1, MPI_INT, win) == MPI_ERR_DISP);
    CHECK(MPI_Put(&value, 1, MPI_INT, next, 2L * LONG, 1, MPI_INT, win) == MPI_ERR_RMA_RANGE);
    CHECK(MPI_Put(&value, 1, MPI_INT, next, INT64_MAX, 1, MPI_INT, win) == MPI_ERR_RMA_RANGE);
    CHECK(MPI_Get(&value, 1, MPI_INT, next, 0, 2, MPI_INT, win) == MPI_ERR_TRUNCATE);
    CHECK(MPI_Accumulate(&value, 1, MPI_FLOAT, next, 0, 1, MPI_INT, MPI_SUM, win) == MPI_ERR_TYPE);
    CHECK(MPI_Accumulate(&value, 1, MPI_INT, next, 0, 1, MPI_INT, MPI_MAXLOC, win) == MPI_ERR_OP);
    CHECK(MPI_Win_fence(0, win) == MPI_ERR_RMA_SYNC && MPI_Win_free(&win) == MPI_ERR_RMA_SYNC);
    MPI_Win_unlock(next, win);
}

static void check_dynamic(void)
{
    struct {
        double value;
        int index;
    } pairs[2] = {{2, rank}, {2, rank}};
    MPI_Win win = MPI_WIN_NULL;
    MPI_Aint address = 0;
    MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &win);
    MPI_Win_set_errhandler(win, MPI_ERRORS_RETURN);
    MPI_Win_attach(win, pairs, sizeof pairs);
    CHECK(MPI_Win_attach(win, &pairs[1], 1) == MPI_ERR_RMA_ATTACH);
    MPI_Get_address(pairs, &address);
    MPI_Bcast(&address, 1, MPI_AINT, 0, MPI_COMM_WORLD);
    MPI_Win_fence(0, win);
    if (rank > 0) {
        pairs[0].value = rank == 1 ? 1 : 5;
        MPI_Accumulate(pairs, 2, MPI_DOUBLE_INT, 0, address, 2, MPI_DOUBLE_INT, MPI_MAXLOC, win);
        CHECK(MPI_Put(pairs, 1, MPI_BYTE, 0, address - 1, 1, MPI_BYTE, win) == MPI_ERR_RMA_RANGE);
    }
    MPI_Win_fence(0, win);
    CHECK(rank > 0 || (pairs[0].value == 5 && pairs[0].index == 2 && pairs[1].index == 0));
    CHECK(!MPI_Win_detach(win, pairs) && MPI_Win_detach(win, pairs) == MPI_ERR_BASE);
    MPI_Win_free(&win);
}

static void check_shared(void)
{
    MPI_Comm host = MPI_COMM_NULL;
    MPI_Win win = MPI_WIN_NULL;
    int local_rank = 0;
    int local_size = 0;
    int unit = 0;
    MPI_Aint size = 0;
    volatile int *mine = NULL;
    volatile int *first = NULL;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &host);
    MPI_Comm_rank(host, &local_rank);
    MPI_Comm_size(host, &local_size);
    if (local_size < RANKS)
        CHECK(MPI_Win_allocate_shared(4, 4, MPI_INFO_NULL, MPI_COMM_WORLD, &mine, &win) ==
              MPI_ERR_RMA_SHARED);
    MPI_Win_allocate_shared(sizeof(int), sizeof(int), MPI_INFO_NULL, host, &mine, &win);
    MPI_Win_shared_query(win, 0, &size, &unit, &first);
    CHECK(mine == first + local_rank && size == sizeof(int) && unit == sizeof(int));
    MPI_Win_lock_all(MPI_MODE_NOCHECK, win);
    while (local_rank < local_size - 1 && !mine[1])
        MPI_Win_sync(win);
    *mine = 1;
    MPI_Win_unlock_all(win);
    MPI_Win_free(&win);
    MPI_Comm_free(&host);
}

static void check_allocated(void)
{
    MPI_Info info = MPI_INFO_NULL;
    MPI_Win win = MPI_WIN_NULL;
    char *base = NULL;
    char *told_base = NULL;
    MPI_Aint *size = NULL;
    int flag = 0;
    MPI_Info_create(&info);
    MPI_Info_set(info, "mpi_minimum_memory_alignment", "4096");
    MPI_Win_allocate(rank + 1, 1, info, MPI_COMM_WORLD, &base, &win);
    MPI_Info_free(&info);
    MPI_Win_get_attr(win, MPI_WIN_BASE, &told_base, &flag);
    MPI_Win_get_attr(win, MPI_WIN_SIZE, &size, &flag);
    CHECK(base && (uintptr_t)base % 4096 == 0 && told_base == base && *size == rank + 1);
    MPI_Win stale = win;
    MPI_Win_free(&win);
    CHECK(MPI_Win_fence(0, stale) == MPI_ERR_WIN);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    rank = world_rank();
    next = (rank + 1) % RANKS;
    previous = (rank + RANKS - 1) % RANKS;
    MPI_Win win = MPI_WIN_NULL;
    MPI_Win_create(cells, sizeof cells, sizeof(int), MPI_INFO_NULL, MPI_COMM_WORLD, &win);
    check_fence(win);
    check_groups(win);
    check_locks(win);
    check_spinning(win);
    check_errors(win);
    MPI_Win_free(&win);
    check_dynamic();
    MPI_Comm_set_errhandler(MPI_COMM_WORLD, MPI_ERRORS_RETURN);
    check_shared();
    check_allocated();
    return finish();
}
