/* Measures a machine for Maquette's smpicalibrate. Build it with the machine's own MPI, and run it
 * on two ranks: once on one node, and once on two.
 *
 *     mpicc -O2 measure.c -o measure
 *     mpiexec -np 2 ./measure FILE.csv [BYTES...]
 *
 * Without sizes it chooses them, and closes in on those where the library changes its ways. Rank 0
 * leads, and rank 1 does what it is told. */
#define _POSIX_C_SOURCE 200809L /* NOLINT(bugprone-reserved-identifier) */

#include <errno.h>
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

#include "process/speed_trial.h"

enum { FORMAT_VERSION = 1, LARGEST = 16 << 20, MOST_SIZES = 400 };
enum { PASSES = 15, QUICK_SAMPLES = 5, MOST_ATTEMPTS = 4 };

enum experiment {
    PING_PONG, /* half a round trip */
    SEND,      /* MPI_Send, to a rank that waits for it */
    ISEND,     /* MPI_Isend alone, likewise */
    RECEIVE,   /* MPI_Recv, long after the send */
    LATE_SEND, /* MPI_Send, to a rank that comes late */
    STOP,
};

static const char *const experiment_names[] = {"pingpong", "send", "isend", "recv"};

struct order {
    enum experiment experiment;
    int bytes, repeats;
    double delay;
};

struct size {
    int bytes;
    double seconds, spread; /* a first estimate of its ping-pong */
    int is_settled;         /* nothing is left to find between it and the next */
};

static char *buffer;
static int rank;
static double clock_cost;
static struct size sizes[MOST_SIZES];
static int size_count;
static int disturbed_ping_pongs;

static double read_clock(void)
{
    return MPI_Wtime();
}

/* A core that has just slept is slow, so the end of a delay is spent spinning. */
static void wait_for(double seconds)
{
    double end = read_clock() + seconds;
    double asleep = seconds - 100e-6;
    if (asleep > 100e-6)
        nanosleep(&(struct timespec){(time_t)asleep, (long)(asleep * 1e9) % 1000000000}, NULL);
    while (read_clock() < end)
        continue;
}

/* How often another process has taken this one's core. */
static long preemptions(void)
{
    struct rusage usage;
    return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_nivcsw : 0;
}

static void send_bytes(int bytes)
{
    MPI_Send(buffer, bytes, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD);
}

static void receive_bytes(int bytes)
{
    MPI_Recv(buffer, bytes, MPI_BYTE, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
}

static void follow_once(const struct order *order)
{
    MPI_Request request;
    if (order->experiment == PING_PONG) {
        receive_bytes(order->bytes);
        send_bytes(order->bytes);
    } else if (order->experiment == RECEIVE) {
        receive_bytes(0);
        send_bytes(order->bytes);
    } else if (order->experiment == LATE_SEND) {
        send_bytes(0);
        wait_for(order->delay);
        receive_bytes(order->bytes);
    } else {
        MPI_Irecv(buffer, order->bytes, MPI_BYTE, 0, 0, MPI_COMM_WORLD, &request);
        MPI_Send(NULL, 0, MPI_BYTE, 0, 0, MPI_COMM_WORLD);
        MPI_Wait(&request, MPI_STATUS_IGNORE);
    }
}

static void follow(void)
{
    for (;;) {
        struct order order;
        MPI_Recv(&order, sizeof order, MPI_BYTE, 0, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (order.experiment == STOP)
            return;
        long before = preemptions();
        for (int i = 0; i <= order.repeats; i++)
            follow_once(&order);
        /* Only when it is asked for, or the answer would get in the way of the last message. */
        receive_bytes(0);
        MPI_Send(&(int){preemptions() != before}, 1, MPI_INT, 0, 1, MPI_COMM_WORLD);
    }
}

/* The time of the one call that an experiment is about. */
static double time_call(const struct order *order)
{
    MPI_Request request;
    if (order->experiment == RECEIVE) {
        send_bytes(0);
        wait_for(order->delay);
    } else {
        receive_bytes(0);
    }
    double start = read_clock();
    if (order->experiment == ISEND) {
        MPI_Isend(buffer, order->bytes, MPI_BYTE, 1, 0, MPI_COMM_WORLD, &request);
        double seconds = read_clock() - start;
        MPI_Wait(&request, MPI_STATUS_IGNORE);
        return seconds - clock_cost;
    }
    (order->experiment == RECEIVE ? receive_bytes : send_bytes)(order->bytes);
    return read_clock() - start - clock_cost;
}

static double time_round_trips(int bytes, int count)
{
    double start = read_clock();
    for (int i = 0; i < count; i++) {
        send_bytes(bytes);
        receive_bytes(bytes);
    }
    return read_clock() - start - clock_cost;
}

static void give(const struct order *order)
{
    MPI_Send(order, sizeof *order, MPI_BYTE, 1, 1, MPI_COMM_WORLD);
}

/* The mean of the repeats, which follow one more that warms up. */
static double attempt(const struct order *order, int *is_disturbed)
{
    give(order);
    long before = preemptions();
    double total = 0;
    if (order->experiment == PING_PONG) {
        time_round_trips(order->bytes, 1);
        total = time_round_trips(order->bytes, order->repeats) / 2;
    } else {
        time_call(order);
        for (int i = 0; i < order->repeats; i++)
            total += time_call(order);
    }
    long after = preemptions();
    send_bytes(0);
    MPI_Recv(is_disturbed, 1, MPI_INT, 1, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    *is_disturbed |= after != before;
    return total > 0 ? total / order->repeats : 0;
}

/* A ping-pong during which a rank lost its core is tried again: a busy machine disturbs most of the
 * long ones, which no median would mend. */
static double sample(struct order order)
{
    int is_disturbed = 0;
    double best = attempt(&order, &is_disturbed);
    if (order.experiment != PING_PONG)
        return best;
    for (int i = 1; i < MOST_ATTEMPTS && is_disturbed; i++) {
        double seconds = attempt(&order, &is_disturbed);
        best = seconds < best ? seconds : best;
    }
    disturbed_ping_pongs += is_disturbed;
    return best;
}

/* Enough to dwarf the clock, and few enough that most samples are undisturbed. */
static int round_trips_for(double seconds)
{
    return seconds > 100e-6 ? 1 : seconds < 1e-6 ? 100 : (int)(100e-6 / seconds);
}

static int by_value(const void *left, const void *right)
{
    return (*(const double *)left > *(const double *)right) -
           (*(const double *)left < *(const double *)right);
}

/* The median of a few samples, and the gap between those on either side of it. */
static struct size estimate(struct order order)
{
    double samples[QUICK_SAMPLES];
    for (int i = 0; i < QUICK_SAMPLES; i++)
        samples[i] = sample(order);
    qsort(samples, QUICK_SAMPLES, sizeof *samples, by_value);
    const double *median = &samples[QUICK_SAMPLES / 2];
    return (struct size){order.bytes, *median, median[1] - median[-1], 0};
}

/* Keeps the sizes in order. Returns the position. */
static int add_size(int bytes)
{
    int position = 0;
    while (position < size_count && sizes[position].bytes < bytes)
        position++;
    if (position < size_count && sizes[position].bytes == bytes)
        return position;
    memmove(&sizes[position + 1], &sizes[position],
            (size_t)(size_count++ - position) * sizeof *sizes);
    int repeats = round_trips_for(sample((struct order){PING_PONG, bytes, 1, 0}));
    sizes[position] = estimate((struct order){PING_PONG, bytes, repeats, 0});
    return position;
}

/* Halves the gap after a size, and says whether its middle lies on the line between its ends. */
static int split_gap(int position)
{
    struct size low = sizes[position];
    struct size high = sizes[position + 1];
    struct size middle = sizes[add_size(low.bytes + (high.bytes - low.bytes) / 2)];
    double part = (double)(middle.bytes - low.bytes) / (high.bytes - low.bytes);
    double error = middle.seconds - (low.seconds + part * (high.seconds - low.seconds));
    double tolerance = 0.003 * middle.seconds + low.spread + middle.spread + high.spread;
    return error <= tolerance && error >= -tolerance;
}

/* Each sweep goes one level deeper everywhere, so that noise in one place cannot use up all. */
static void close_in_on_jumps(void)
{
    for (int has_split = 1; has_split;) {
        has_split = 0;
        for (int i = 0; i + 1 < size_count && size_count < MOST_SIZES; i++) {
            if (sizes[i].is_settled || sizes[i + 1].bytes - sizes[i].bytes < 2)
                continue;
            int is_straight = split_gap(i);
            sizes[i].is_settled = sizes[i + 1].is_settled = is_straight;
            has_split = 1;
            i++;
        }
    }
}

/* `pingpong` is about the time of such a message. */
static int send_waits_for_receive(int bytes, double pingpong)
{
    double delay = 10 * pingpong + 100e-6;
    return estimate((struct order){LATE_SEND, bytes, 1, delay}).seconds > delay / 2;
}

/* Then a late receive still takes all that follows the send. */
static int data_wait_for_receive(int bytes, double pingpong)
{
    double whole = estimate((struct order){PING_PONG, bytes, round_trips_for(pingpong), 0}).seconds;
    double send = estimate((struct order){SEND, bytes, 1, 0}).seconds;
    return estimate((struct order){RECEIVE, bytes, 1, 8 * pingpong}).seconds >
           0.99 * (whole - send);
}

/* The fewest bytes for which something holds, or else one more than all sizes. */
static int find_threshold(int (*holds)(int bytes, double pingpong))
{
    int first = size_count;
    /* The cut that the fewest sizes contradict, since any one may have been disturbed. */
    for (int i = size_count - 1, votes = 0, most_votes = 0; i >= 0; i--) {
        votes += holds(sizes[i].bytes, sizes[i].seconds) ? 1 : -1;
        if (votes > most_votes) {
            most_votes = votes;
            first = i;
        }
    }
    if (first == size_count)
        return sizes[size_count - 1].bytes + 1;
    int high = sizes[first].bytes;
    for (int low = first > 0 ? sizes[first - 1].bytes + 1 : 0; low < high;) {
        int middle = low + (high - low) / 2;
        if (holds(middle, sizes[first].seconds))
            high = middle;
        else
            low = middle + 1;
    }
    return high;
}

static void add_sizes_around(int threshold)
{
    if (threshold > 0 && threshold <= LARGEST) {
        add_size(threshold - 1);
        add_size(threshold);
    }
}

/* Each pass takes the sizes in another order, so that a slow spell does not look like a trend. */
static void record_samples(FILE *file, int rendezvous)
{
    double shortest = sizes[0].seconds;
    unsigned long state = 1;
    for (int pass = 0; pass < PASSES; pass++) {
        for (int left = size_count; left > 0; left--) {
            state = state * 6364136223846793005UL + 1442695040888963407UL;
            struct size *drawn = &sizes[(state >> 33) % (unsigned)left];
            struct size size = *drawn;
            *drawn = sizes[left - 1];
            sizes[left - 1] = size;
            for (enum experiment each = PING_PONG; each <= RECEIVE; each++) {
                if (size.bytes >= rendezvous && (each == SEND || each == RECEIVE))
                    continue;
                struct order order = {each, size.bytes, 1, 4 * (size.seconds + shortest)};
                if (each == PING_PONG)
                    order.repeats = round_trips_for(size.seconds);
                fprintf(file, "%s,%d,%.6e\n", experiment_names[each], size.bytes, sample(order));
            }
        }
    }
}

static void measure_clock_cost(void)
{
    enum { READINGS = 101 };
    double gaps[READINGS];
    for (int i = 0; i < READINGS; i++) {
        double start = read_clock();
        gaps[i] = read_clock() - start;
    }
    qsort(gaps, READINGS, sizeof *gaps, by_value);
    clock_cost = gaps[READINGS / 2];
}

static void lead(FILE *file, int nodes, char **given, int given_count)
{
    static struct trial_matrices matrices;
    measure_clock_cost();
    fprintf(file, "measure,bytes,value\nnodes,,%d\ncores,,%ld\n", nodes,
            sysconf(_SC_NPROCESSORS_ONLN));
    fprintf(file, "speed,,%.4g\n", run_speed_trials(&matrices, read_clock));

    sample((struct order){PING_PONG, LARGEST, 2, 0}); /* connects, and touches the buffers */
    for (int i = 0; i < given_count; i++)
        add_size((int)strtol(given[i], NULL, 10));
    for (int bytes = 0; given_count == 0 && bytes <= LARGEST; bytes = bytes ? 2 * bytes : 1)
        add_size(bytes);
    int rendezvous = find_threshold(send_waits_for_receive);
    if (given_count == 0) {
        add_sizes_around(rendezvous);
        add_sizes_around(find_threshold(data_wait_for_receive));
        close_in_on_jumps();
    }
    fprintf(file, "rendezvous,,%d\n", rendezvous);
    disturbed_ping_pongs = 0;
    record_samples(file, rendezvous);
    if (disturbed_ping_pongs > PASSES)
        fprintf(stderr, "Other processes kept interrupting %d samples: measure on idle cores.\n",
                disturbed_ping_pongs);
    fprintf(file, "version,,%d\n", FORMAT_VERSION); /* last, so that it marks a whole file */
}

static int are_sizes(char **words, int count)
{
    for (int i = 0; i < count; i++) {
        char *end = NULL;
        long bytes = strtol(words[i], &end, 10);
        if (end == words[i] || *end || bytes < 0 || bytes > LARGEST)
            return 0;
    }
    return count <= MOST_SIZES;
}

static int measure_into(const char *path, int nodes, char **given, int given_count)
{
    FILE *file = fopen(path, "w");
    if (file)
        lead(file, nodes, given, given_count);
    int has_failed = !file || ferror(file);
    if ((file && fclose(file) != 0) || has_failed) {
        fprintf(stderr, "cannot write %s: %s\n", path, strerror(errno));
        has_failed = 1;
    }
    give(&(struct order){STOP, 0, 0, 0});
    return has_failed;
}

static int count_nodes(void)
{
    char own[MPI_MAX_PROCESSOR_NAME] = "";
    char other[MPI_MAX_PROCESSOR_NAME] = "";
    MPI_Get_processor_name(own, &(int){0});
    MPI_Sendrecv(own, sizeof own, MPI_CHAR, 1 - rank, 0, other, sizeof other, MPI_CHAR, 1 - rank, 0,
                 MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return strcmp(own, other) == 0 ? 1 : 2;
}

int main(int argc, char **argv)
{
    int ranks = 0;
    int status = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    buffer = malloc(LARGEST);
    if (!buffer || ranks != 2 || argc < 2 || argv[1][0] == '-' || !are_sizes(argv + 2, argc - 2)) {
        if (rank == 0)
            fprintf(stderr,
                    "usage: mpiexec -np 2 %s FILE.csv [BYTES...]\n"
                    "It needs exactly 2 ranks, and takes up to %d sizes from 0 to %d.\n",
                    argv[0], MOST_SIZES, LARGEST);
        status = 2;
    } else {
        memset(buffer, 1, LARGEST);
        int nodes = count_nodes();
        if (rank == 0)
            status = measure_into(argv[1], nodes, argv + 2, argc - 2);
        else
            follow();
    }
    free(buffer);
    MPI_Finalize();
    return status;
}
