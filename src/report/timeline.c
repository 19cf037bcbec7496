#include "report/timeline.h"

#include "report/axis.h"
#include "report/html.h"

#include <math.h>

enum { MOST_BANDS = 64, WIDTH = 1000, LEFT = 56, RIGHT = 30, BOTTOM = 24, LEVELS = 8 };

static const char *const colours[ACTIVITIES] = {"#3aa56b", "#2f6fd0", "#f0a33c", "#9aa0a8"};

static struct step_changes *changes_at(const struct timeline *timeline, int64_t step, int band)
{
    return timeline->steps[step * (timeline->bands.count + 1) + band];
}

void timeline_init(struct timeline *timeline, int ranks)
{
    *timeline = (struct timeline){bands_for(ranks, MOST_BANDS), .steps_per_second = 0x1p30};
    timeline->steps = memory_zeroed((size_t)TIMELINE_STEPS * (timeline->bands.count + 1),
                                    sizeof *timeline->steps);
}

RARELY_CALLED static void lengthen_steps(struct timeline *timeline, double date)
{
    int64_t joined = 1;
    while (date * timeline->steps_per_second >= TIMELINE_STEPS) {
        timeline->steps_per_second /= 2;
        joined = min_int64(2 * joined, TIMELINE_STEPS);
    }
    for (int64_t step = 1; step < TIMELINE_STEPS; step++) {
        for (int band = 0; band <= timeline->bands.count; band++) {
            struct step_changes *from = changes_at(timeline, step, band);
            struct step_changes *to = changes_at(timeline, step / joined, band);
            for (int i = 0; i < ACTIVITIES; i++) {
                to[i].count += from[i].count;
                to[i].moment += from[i].moment;
                from[i] = (struct step_changes){0};
            }
        }
    }
}

inline void timeline_add(struct timeline *timeline, int rank, enum activity activity, double from,
                         double to)
{
    if (!(from < to && to < INFINITY))
        return;
    if (UNLIKELY(to * timeline->steps_per_second >= TIMELINE_STEPS))
        lengthen_steps(timeline, to);
    int band = band_of(&timeline->bands, rank);
    int64_t first = (int64_t)(from * timeline->steps_per_second);
    int64_t last = (int64_t)(to * timeline->steps_per_second);
    struct step_changes *start = &changes_at(timeline, first, band)[activity];
    if (first == last) {
        start->moment -= to - from;
        return;
    }
    struct step_changes *stop = &changes_at(timeline, last, band)[activity];
    start->count++;
    start->moment += from;
    stop->count--;
    stop->moment -= to;
}

/* The outline of the share of the band's time that the activities up to `top` took, in a space of
 * one unit for each step and LEVELS for the band. */
static void draw_area(FILE *page, const struct timeline *timeline, int band, int top, int steps)
{
    double step_seconds = 1 / timeline->steps_per_second;
    int ranks = band_size(&timeline->bands, band, timeline->ranks);
    fprintf(page, "<path fill=\"%s\" d=\"M0 %d", colours[top], (band + 1) * LEVELS);
    double count = 0;
    int level = 0;
    for (int step = 0; step < steps; step++) {
        double start = step * step_seconds;
        double end = start + step_seconds;
        double spent = count * step_seconds;
        for (int i = 0; i <= top; i++) {
            const struct step_changes *changes = &changes_at(timeline, step, band)[i];
            spent += changes->count * end - changes->moment;
            count += changes->count;
        }
        double share = spent / ranks / (min_double(end, timeline->end) - start);
        int next = (int)(min_double(share, 1) * LEVELS + 0.5);
        if (next != level)
            fprintf(page, "H%dv%d", step, level - next);
        level = next;
    }
    fprintf(page, "H%.2fv%dz\"/>", timeline->end * timeline->steps_per_second, level);
}

static void draw_labels(FILE *page, const struct timeline *timeline, int bands, double row_height)
{
    enum { LINE_HEIGHT = 16 };
    int stride = 1;
    while (stride * row_height < LINE_HEIGHT)
        stride *= 2;
    for (int band = 0; band < bands; band += stride)
        fprintf(page, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">%d</text>\n", LEFT - 6,
                max_double((band + 0.5) * row_height + 4, 10), band_start(&timeline->bands, band));
    struct axis axis = axis_covering(0, timeline->end, false, false);
    for (int i = 0; i < axis.tick_count; i++) {
        double x = LEFT + axis_position(&axis, axis.ticks[i]) * (WIDTH - LEFT - RIGHT);
        fprintf(page,
                "<path stroke=\"#888\" d=\"M%.1f %.0fv5\"/>"
                "<text x=\"%.1f\" y=\"%.0f\" text-anchor=\"middle\">%s</text>\n",
                x, bands * row_height, x, bands * row_height + 18,
                quantity_text(axis.ticks[i], QUANTITY_SECONDS).text);
    }
}

void timeline_draw(FILE *page, const void *subject)
{
    enum { TALLEST_ROW = 28, TALLEST = 448 };
    const struct timeline *timeline = subject;
    double length = timeline->end * timeline->steps_per_second;
    if (!(length > 0 && length < TIMELINE_STEPS)) {
        fputs("<p>No time has passed.</p>", page);
        return;
    }
    int bands = bands_in_use(&timeline->bands, timeline->ranks);
    double row_height = (double)min_int64(TALLEST_ROW, TALLEST / bands);
    fprintf(page, "<figure><svg role=\"img\" viewBox=\"0 0 %d %.0f\">\n", WIDTH,
            bands * row_height + BOTTOM);
    fprintf(page, "<g shape-rendering=\"crispEdges\" transform=\"translate(%d)scale(%g %g)\">\n",
            LEFT, (WIDTH - LEFT - RIGHT) / length, row_height / LEVELS);
    for (int band = 0; band < bands; band++) {
        fputs("<g><title>", page);
        band_put_name(page, &timeline->bands, band, timeline->ranks);
        fputs("</title>", page);
        for (int top = timeline->last; top >= 0; top--)
            draw_area(page, timeline, band, top, (int)length + ((int)length < length));
        fprintf(page, "<path class=\"gap\" d=\"M0 %dh%.2f\"/></g>\n", band * LEVELS, length);
    }
    fputs("</g>", page);
    draw_labels(page, timeline, bands, row_height);
    fputs("</svg><ul class=\"legend\">", page);
    for (enum activity i = 0; i <= timeline->last; i++)
        html_swatch(page, colours[i], activity_names[i]);
    fputs("</ul></figure>\n", page);
}
