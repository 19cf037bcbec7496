#include "segments.h"

#include <math.h>

enum { REWEIGHTINGS = 4, MOST_SEGMENTS = 24 };

/* In tolerances: what a segment must save to be worth having. */
#define SEGMENT_PRICE 8.0

struct line {
    double constant, slope, loss;
};

static double miss(const struct line *line, const struct fit_point *point)
{
    return fabs(line->constant + line->slope * point->x - point->y) / point->tolerance;
}

/* Weighted least squares. Weighing each point down by its last miss leads to absolute errors. */
static struct line improve(const struct fit_point *points, size_t count, const struct line *last)
{
    double origin = points[0].x; /* sizes that are close together would cancel */
    double weights = 0;
    double x = 0;
    double y = 0;
    double xx = 0;
    double xy = 0;
    for (const struct fit_point *point = points; point < points + count; point++) {
        double weight = 1 / (point->tolerance * point->tolerance);
        weight /= last ? max_double(miss(last, point), 1) : 1;
        weights += weight;
        x += weight * (point->x - origin);
        y += weight * point->y;
        xx += weight * (point->x - origin) * (point->x - origin);
        xy += weight * (point->x - origin) * point->y;
    }
    double variance = xx - x * x / weights;
    struct line line = {.slope = count > 1 ? max_double((xy - x * y / weights) / variance, 0) : 0};
    line.constant = (y - line.slope * x) / weights - line.slope * origin;
    if (line.constant < 0 && count > 1) /* the best line through zero */
        line = (struct line){.slope = (xy + origin * y) /
                                      (xx + 2 * origin * x + origin * origin * weights)};
    return (struct line){max_double(line.constant, 0), max_double(line.slope, 0)};
}

static struct line fit_line(const struct fit_point *points, size_t count)
{
    struct line line = improve(points, count, NULL);
    for (int i = 0; i < REWEIGHTINGS; i++)
        line = improve(points, count, &line);
    for (size_t i = 0; i < count; i++)
        line.loss += miss(&line, &points[i]);
    return line;
}

/* The best way to cover the points before some position. */
struct cover {
    double cost;
    size_t segments, last_start;
};

/* Only the first point, an empty message, may be a segment by itself. */
static void choose_breaks(const double *losses, size_t count, double price, struct cover *covers)
{
    for (size_t end = 1; end <= count; end++) {
        covers[end].cost = INFINITY;
        for (size_t start = 0; start == 0 || start + 2 <= end; start++) {
            double cost = covers[start].cost + losses[start * count + end - 1] + price;
            if (cost < covers[end].cost)
                covers[end] = (struct cover){cost, covers[start].segments + 1, start};
        }
    }
}

struct size_table fit_segments(const struct fit_point *points, size_t count)
{
    struct size_table table = {0};
    if (count == 0)
        return table;
    double *losses = memory_zeroed(count * count, sizeof *losses);
    for (size_t first = 0; first < count; first++)
        for (size_t last = first; last < count; last++)
            losses[first * count + last] = fit_line(points + first, last - first + 1).loss;
    struct cover *covers = memory_zeroed(count + 1, sizeof *covers);
    double price = SEGMENT_PRICE;
    do {
        choose_breaks(losses, count, price, covers);
        price *= 1.5;
    } while (covers[count].segments > MOST_SEGMENTS);

    size_t row = table.rows.count = covers[count].segments;
    vector_reserve(&table.rows, row);
    for (size_t end = count; end > 0; end = covers[end].last_start) {
        size_t start = covers[end].last_start;
        struct line line = fit_line(points + start, end - start);
        int64_t threshold = start ? (int64_t)(points[start - 1].x + points[start].x) / 2 : 0;
        table.rows.items[--row] = (struct size_row){(double)threshold, line.constant, line.slope};
    }
    memory_free(losses);
    memory_free(covers);
    return table;
}
