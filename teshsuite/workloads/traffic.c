/* Communication patterns for timing the simulator itself.
 *
 * usage: traffic PATTERN ROUNDS BYTES
 *
 * Every payload is stamped and checked. Rank 0 prints the simulated time at
 * which it has heard from all ranks; a wrong payload aborts the run. */
#include <mpi.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TAG_DATA = 1, TAG_DONE = 100 };

/* Globals on purpose: each rank must see its own copy. */
static int rank, size, rounds, bytes;

static void expect(long got, long wanted)
{
    if (got == wanted)
        return;
    fprintf(stderr, "rank %d: got %ld, wanted %ld\n", rank, got, wanted);
    MPI_Abort(MPI_COMM_WORLD, 1);
}

static char *buffers(size_t count)
{
    return calloc(count, (size_t)bytes);
}
static void stamp(char *buffer, int value)
{
    memcpy(buffer, &value, sizeof value);
}

static int stamp_of(const char *buffer)
{
    int value;
    memcpy(&value, buffer, sizeof value);
    return value;
}

static uint32_t mix(uint32_t a, uint32_t b)
{
    uint64_t x = ((uint64_t)a << 32 | b) * 0x9E3779B97F4A7C15U;
    x = (x ^ x >> 29) * 0xBF58476D1CE4E5B9U;
    return (uint32_t)(x >> 32);
}

static void pingpong(void)
{
    char *buffer = buffers(1);
    int peer = rank ^ 1;
    for (int r = 0; r < rounds && peer < size; r++) {
        if (rank < peer) {
            stamp(buffer, r);
            MPI_Send(buffer, bytes, MPI_BYTE, peer, TAG_DATA, MPI_COMM_WORLD);
        }
        MPI_Recv(buffer, bytes, MPI_BYTE, peer, TAG_DATA, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        expect(stamp_of(buffer), r);
        if (rank > peer)
            MPI_Send(buffer, bytes, MPI_BYTE, peer, TAG_DATA, MPI_COMM_WORLD);
    }
    free(buffer);
}

static void ring(void)
{
    char *out = buffers(2), *in = out + bytes;
    int left = (rank + size - 1) % size, right = (rank + 1) % size;
    for (int r = 0; r < rounds; r++) {
        stamp(out, rank + r);
        MPI_Sendrecv(out, bytes, MPI_BYTE, right, TAG_DATA, in, bytes, MPI_BYTE, left, TAG_DATA,
                     MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        expect(stamp_of(in), left + r);
    }
    free(out);
}

/* Six-neighbour exchange on a periodic grid. The face size differs per rank when `uneven`. */
static void exchange_faces(int uneven)
{
    int edge = 1;
    while ((edge + 1) * (edge + 1) * (edge + 1) <= size)
        edge++;
    int offset[6] = {1, -1, edge, -edge, edge * edge, -edge * edge};
    char *out = buffers(12), *in = out + 6 * (size_t)bytes;
    for (int r = 0; r < rounds; r++) {
        MPI_Request requests[12];
        MPI_Status statuses[12];
        int length = uneven ? bytes / 2 + (int)(mix(rank, r) % (bytes / 2)) : bytes;
        for (int d = 0; d < 6; d++)
            MPI_Irecv(in + (size_t)d * bytes, bytes, MPI_BYTE, (rank - offset[d] + size) % size, d,
                      MPI_COMM_WORLD, &requests[d]);
        for (int d = 0; d < 6; d++) {
            stamp(out + (size_t)d * bytes, rank + r);
            MPI_Isend(out + (size_t)d * bytes, length, MPI_BYTE, (rank + offset[d] + size) % size,
                      d, MPI_COMM_WORLD, &requests[6 + d]);
        }
        MPI_Waitall(12, requests, statuses);
        for (int d = 0; d < 6; d++)
            expect(stamp_of(in + (size_t)d * bytes), (rank - offset[d] + size) % size + r);
    }
    free(out);
}

static void halo(void)
{
    exchange_faces(0);
}
static void uneven_halo(void)
{
    exchange_faces(1);
}

/* A new shift every round, with message sizes that all differ: no two flows end together. */
static void shuffle(void)
{
    char *out = buffers(2), *in = out + bytes;
    for (int r = 0; r < rounds; r++) {
        int shift = 1 + (int)(mix(0, r) % (size - 1)), from = (rank + size - shift) % size;
        stamp(out, rank);
        MPI_Sendrecv(out, 4 + (int)(mix(rank, r) % (bytes - 4)), MPI_BYTE, (rank + shift) % size,
                     TAG_DATA, in, bytes, MPI_BYTE, from, TAG_DATA, MPI_COMM_WORLD,
                     MPI_STATUS_IGNORE);
        expect(stamp_of(in), from);
    }
    free(out);
}

/* Rank 0 serves requests from any source. */
static void farm(void)
{
    char *buffer = buffers(1);
    long requests = rank == 0 ? (long)rounds * (size - 1) : rounds;
    for (long r = 0; r < requests; r++) {
        MPI_Status status;
        if (rank == 0) {
            MPI_Recv(buffer, bytes, MPI_BYTE, MPI_ANY_SOURCE, TAG_DATA, MPI_COMM_WORLD, &status);
            expect(stamp_of(buffer), status.MPI_SOURCE);
            MPI_Send(buffer, bytes, MPI_BYTE, status.MPI_SOURCE, TAG_DATA, MPI_COMM_WORLD);
        } else {
            stamp(buffer, rank);
            MPI_Send(buffer, bytes, MPI_BYTE, 0, TAG_DATA, MPI_COMM_WORLD);
            MPI_Recv(buffer, bytes, MPI_BYTE, 0, TAG_DATA, MPI_COMM_WORLD, &status);
        }
    }
    free(buffer);
}

static void allreduce(void)
{
    char *out = buffers(2), *in = out + bytes;
    for (int r = 0; r < rounds; r++) {
        stamp(out, 1 + r % 7);
        MPI_Allreduce(out, in, bytes / (int)sizeof(int), MPI_INT, MPI_SUM, MPI_COMM_WORLD);
        expect(stamp_of(in), (long)size * (1 + r % 7));
    }
    free(out);
}

static void bcast(void)
{
    char *buffer = buffers(1);
    for (int r = 0; r < rounds; r++) {
        stamp(buffer, rank);
        MPI_Bcast(buffer, bytes, MPI_BYTE, r % size, MPI_COMM_WORLD);
        expect(stamp_of(buffer), r % size);
    }
    free(buffer);
}

static void alltoall(void)
{
    char *out = buffers(2 * (size_t)size), *in = out + (size_t)size * bytes;
    for (int r = 0; r < rounds; r++) {
        for (int peer = 0; peer < size; peer++)
            stamp(out + (size_t)peer * bytes, rank * 3 + peer + r);
        MPI_Alltoall(out, bytes, MPI_BYTE, in, bytes, MPI_BYTE, MPI_COMM_WORLD);
        for (int peer = 0; peer < size; peer++)
            expect(stamp_of(in + (size_t)peer * bytes), peer * 3 + rank + r);
    }
    free(out);
}

/* Point-to-point only, so the reported time does not depend on a collective algorithm. */
static void report_to_rank_zero(void)
{
    for (int bit = 1; bit < size; bit <<= 1) {
        if (rank & bit) {
            MPI_Send(NULL, 0, MPI_BYTE, rank - bit, TAG_DONE, MPI_COMM_WORLD);
            return;
        }
        if (rank + bit < size)
            MPI_Recv(NULL, 0, MPI_BYTE, rank + bit, TAG_DONE, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
    printf("time %.9e\n", MPI_Wtime());
}

static const struct {
    const char *name;
    void (*run)(void);
} patterns[] = {{"pingpong", pingpong},       {"ring", ring},       {"halo", halo},
                {"uneven-halo", uneven_halo}, {"shuffle", shuffle}, {"farm", farm},
                {"allreduce", allreduce},     {"bcast", bcast},     {"alltoall", alltoall}};

int main(int argc, char **argv)
{
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    for (size_t i = 0; argc == 4 && i < sizeof patterns / sizeof *patterns; i++) {
        rounds = atoi(argv[2]);
        bytes = atoi(argv[3]);
        if (strcmp(argv[1], patterns[i].name) != 0 || bytes < 8 || size < 2)
            continue;
        patterns[i].run();
        report_to_rank_zero();
        MPI_Finalize();
        return 0;
    }
    if (rank == 0)
        fprintf(stderr, "usage: traffic PATTERN ROUNDS BYTES (2 ranks or more, 8 bytes or more)\n");
    MPI_Finalize();
    return 2;
}
