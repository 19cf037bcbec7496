#include "model.h"

#include "segments.h"
#include "smpi/core/transport.h"

#include <math.h>
#include <stdlib.h>

/* The least relative error that a fit takes for noise. */
#define FINEST_TOLERANCE 0.001
/* Overheads may overlap the transfer on a real machine, and never do in the model. */
#define LARGEST_OVERHEAD_SHARE 0.95

typedef VECTOR(struct fit_point) point_list;

const struct measurements *model_main_measurements(const struct model *model)
{
    const struct measurements *between = model->links[BETWEEN_NODES].measurements;
    return between ? between : model->links[WITHIN_NODE].measurements;
}

/* A size's own few samples may agree by chance, so it is trusted no more than the typical one. */
static double typical_uncertainty(const struct measurements *measurements)
{
    double all[MOST_MEASURED_SIZES];
    for (size_t i = 0; i < measurements->sizes.count; i++)
        all[i] = measurements->sizes.items[i].uncertainty;
    return max_double(median_of(all, measurements->sizes.count), FINEST_TOLERANCE);
}

static struct size_table fit_and_free(point_list *points)
{
    struct size_table table = fit_segments(points->items, points->count);
    vector_free(points);
    return table;
}

/* A message that has not left before its receive takes all its transfer after that. */
static double find_eager_limit(const struct measurements *measurements)
{
    double limit = measurements->rendezvous;
    int votes = 0;
    int most_votes = 0;
    for (size_t i = measurements->sizes.count; i-- > 0;) {
        const struct measured_size *size = &measurements->sizes.items[i];
        if (size->bytes >= measurements->rendezvous)
            continue;
        double after_send = size->seconds[PING_PONG] - size->seconds[SEND];
        votes += size->seconds[RECEIVE] > (1 - 10 * FINEST_TOLERANCE) * after_send ? 1 : -1;
        if (votes > most_votes) {
            most_votes = votes;
            limit = size->bytes;
        }
    }
    return limit;
}

/* Scaled down, if need be, to fit into a ping-pong over the fastest link. */
static double overhead_of(const struct model *model, const struct measured_size *size,
                          enum experiment experiment)
{
    double receive = size->bytes < model->eager_below ? size->seconds[RECEIVE] : 0;
    double own = experiment == RECEIVE ? receive : size->seconds[experiment];
    double both = receive + size->seconds[experiment == RECEIVE ? SEND : experiment];
    double room = INFINITY;
    for (enum reach reach = 0; reach < REACHES; reach++)
        if (model->links[reach].measurements)
            room = min_double(
                room, LARGEST_OVERHEAD_SHARE *
                          measured_ping_pong(model->links[reach].measurements, size->bytes));
    return both > room ? own * room / both : own;
}

static struct size_table fit_overhead(const struct model *model, enum experiment experiment)
{
    const struct measurements *measurements = model_main_measurements(model);
    /* Single calls are timed less well than many round trips. */
    double tolerance = 2 * typical_uncertainty(measurements);
    double end = experiment == ISEND ? INFINITY : model->detached_below;
    point_list points = {0};
    vector_each (size, &measurements->sizes)
        if (size->bytes > 0 && size->bytes < end) /* no row applies to an empty message */
            vector_push(&points,
                        (struct fit_point){size->bytes, overhead_of(model, size, experiment),
                                           tolerance * size->seconds[PING_PONG]});
    struct size_table table = fit_and_free(&points);
    if (table.rows.count > 0 && experiment != ISEND) /* or long synchronous sends would pay */
        vector_push(&table.rows, (struct size_row){end - 1});
    return table;
}

static double overheads_in_ping_pong(const struct model *model, double bytes)
{
    if (bytes >= model->detached_below)
        return 0;
    return size_table_at(&model->overheads[SEND], bytes, 0) +
           size_table_at(&model->overheads[RECEIVE], bytes, 0);
}

static int by_size(const void *left, const void *right)
{
    return compare_int64((int64_t)((const struct fit_point *)left)->x,
                         (int64_t)((const struct fit_point *)right)->x);
}

static void add_transfer(point_list *points, const struct model *model, double bytes, double whole,
                         double uncertainty)
{
    vector_each (point, points)
        if (point->x == bytes + ENVELOPE_BYTES)
            return;
    double transfer = max_double(whole - overheads_in_ping_pong(model, bytes), 0);
    vector_push(points, (struct fit_point){bytes + ENVELOPE_BYTES, transfer, whole * uncertainty});
}

/* What the overheads leave of each ping-pong. That jumps where they do, so points are added there.
 */
static point_list transfers_of(const struct model *model, const struct measurements *measurements)
{
    double typical = typical_uncertainty(measurements);
    point_list points = {0};
    vector_each (size, &measurements->sizes)
        add_transfer(&points, model, size->bytes, size->seconds[PING_PONG],
                     max_double(typical, size->uncertainty));
    const enum experiment paid[] = {SEND, RECEIVE};
    for (size_t i = 0; i < LENGTH(paid); i++) {
        vector_each (row, &model->overheads[paid[i]].rows) {
            for (int side = 0; side <= 1; side++) {
                double bytes = row->threshold + side;
                if (bytes > measurements->sizes.items[0].bytes &&
                    bytes < vector_last(&measurements->sizes).bytes)
                    add_transfer(&points, model, bytes, measured_ping_pong(measurements, bytes),
                                 typical);
            }
        }
    }
    vector_sort(&points, by_size);
    return points;
}

static void fit_link(const struct model *model, struct link_fit *link)
{
    const struct measurements *measurements = link->measurements;
    point_list points = transfers_of(model, measurements);
    link->transfer = fit_and_free(&points);
    vector_each (row, &link->transfer.rows) {
        row->constant = max_double(row->constant, LEAST_LATENCY);
        row->per_byte = max_double(row->per_byte, LEAST_TIME_PER_BYTE);
    }
    /* Longer messages than any measured go on at the rate of the longest, if the line is flat. */
    struct size_row *last = &vector_last(&link->transfer.rows);
    double longest = vector_last(&measurements->sizes).bytes + ENVELOPE_BYTES;
    double longest_time = last->constant + last->per_byte * longest;
    link->latency = size_table_at(&link->transfer, 1 + ENVELOPE_BYTES, 0);
    link->bandwidth = longest / longest_time;
    if (last->per_byte * longest < longest_time / 2)
        vector_push(&link->transfer.rows,
                    (struct size_row){longest, LEAST_LATENCY, 1 / link->bandwidth});
}

void model_fit(struct model *model)
{
    model->detached_below = model_main_measurements(model)->rendezvous;
    model->eager_below = find_eager_limit(model_main_measurements(model));
    for (enum experiment experiment = SEND; experiment < EXPERIMENTS; experiment++)
        model->overheads[experiment] = fit_overhead(model, experiment);
    for (enum reach reach = 0; reach < REACHES; reach++)
        if (model->links[reach].measurements)
            fit_link(model, &model->links[reach]);
}

double model_ping_pong(const struct model *model, enum reach reach, double bytes)
{
    return overheads_in_ping_pong(model, bytes) +
           size_table_at(&model->links[reach].transfer, bytes + ENVELOPE_BYTES, 0);
}

double model_error_at(const struct model *model, enum reach reach, const struct measured_size *size)
{
    return model_ping_pong(model, reach, size->bytes) / size->seconds[PING_PONG] - 1;
}

struct fit_errors model_errors(const struct model *model, enum reach reach)
{
    const struct measurements *measurements = model->links[reach].measurements;
    size_t count = measurements->sizes.count;
    double errors[MOST_MEASURED_SIZES];
    for (size_t i = 0; i < count; i++)
        errors[i] = fabs(model_error_at(model, reach, &measurements->sizes.items[i]));
    double median = median_of(errors, count);
    return (struct fit_errors){median, errors[count - 1]};
}
