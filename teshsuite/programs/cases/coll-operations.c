// ranks: 3
// Each predefined operation on each family of types, and a user's operation that reads globals.
#include "check.h"
#include <complex.h>
#include <stdbool.h>

// Ranks 0, 1 and 2 give a, b and c.
#define EXPECT(c_type, datatype, op, a, b, c, result)                                              \
    do {                                                                                           \
        c_type values[] = {a, b, c};                                                               \
        c_type value = values[world_rank()];                                                       \
        MPI_Allreduce(MPI_IN_PLACE, &value, 1, datatype, op, MPI_COMM_WORLD);                      \
        CHECK(value == (c_type)(result));                                                          \
    } while (0)

static void check_integers(void)
{
    EXPECT(signed char, MPI_SIGNED_CHAR, MPI_MIN, 3, -7, 5, -7);
    EXPECT(unsigned char, MPI_UNSIGNED_CHAR, MPI_MAX, 3, 200, 5, 200);
    EXPECT(short, MPI_SHORT, MPI_PROD, -30, 20, 10, -6000);
    EXPECT(uint16_t, MPI_UINT16_T, MPI_SUM, 65535, 2, 3, 4);
    EXPECT(int, MPI_INT, MPI_LAND, 2, 4, 8, 1);
    EXPECT(int, MPI_INT, MPI_LXOR, 2, 4, 0, 0);
    EXPECT(unsigned, MPI_UNSIGNED, MPI_BXOR, 6, 3, 8, 13);
    EXPECT(long, MPI_LONG, MPI_SUM, 1L << 40, 1L << 40, -1, (1L << 41) - 1);
    EXPECT(uint64_t, MPI_UINT64_T, MPI_MAX, 1, UINT64_MAX, 2, UINT64_MAX);
    EXPECT(unsigned char, MPI_BYTE, MPI_BAND, 7, 6, 14, 6);
    EXPECT(MPI_Aint, MPI_AINT, MPI_BOR, 1, 2, 8, 11);
    EXPECT(bool, MPI_C_BOOL, MPI_LOR, false, true, false, true);
}

static void check_reals(void)
{
    EXPECT(float, MPI_FLOAT, MPI_MAX, -1.5F, -0.5F, -2, -0.5);
    EXPECT(double, MPI_DOUBLE, MPI_PROD, 0.5, 3, -4, -6);
    EXPECT(long double, MPI_LONG_DOUBLE, MPI_SUM, 1, 0x1p-60L, 0, 1 + 0x1p-60L);
    EXPECT(float complex, MPI_C_FLOAT_COMPLEX, MPI_SUM, 1, I, I, 1 + 2 * I);
    EXPECT(double complex, MPI_C_DOUBLE_COMPLEX, MPI_PROD, I, I, 1 + I, -1 - I);
}

static void check_locations(int rank)
{
    struct {
        double value;
        int index;
    } pairs[2] = {{rank == 1 ? 9 : 1, rank}, {5, 10 - rank}};
    MPI_Allreduce(MPI_IN_PLACE, pairs, 2, MPI_DOUBLE_INT, MPI_MAXLOC, MPI_COMM_WORLD);
    CHECK(pairs[0].value == 9 && pairs[0].index == 1 && pairs[1].index == 8);
    struct {
        short value;
        int index;
    } pair = {(short)-rank, 100000 + rank};
    MPI_Allreduce(MPI_IN_PLACE, &pair, 1, MPI_SHORT_INT, MPI_MINLOC, MPI_COMM_WORLD);
    CHECK(pair.value == -2 && pair.index == 100002);
}

static int own_rank, digits;

// NOLINTNEXTLINE(readability-non-const-parameter): MPI fixes the signature
static void append_digits(void *in, void *inout, int *count, MPI_Datatype *type)
{
    CHECK(own_rank == world_rank() && *count == 1 && *type == MPI_INT);
    int *right = inout;
    *right += *(int *)in * (*right >= 10 ? 100 : 10);
}

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    own_rank = world_rank();
    check_integers();
    check_reals();
    check_locations(own_rank);
    MPI_Op op;
    MPI_Op_create(append_digits, false, &op);
    digits = own_rank + 1;
    MPI_Allreduce(MPI_IN_PLACE, &digits, 1, MPI_INT, op, MPI_COMM_WORLD);
    CHECK(digits == 123);
    MPI_Op_free(&op);
    return finish();
}
