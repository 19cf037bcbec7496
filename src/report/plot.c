#include "report/plot.h"

#include "report/axis.h"

#include <math.h>

enum { WIDTH = 1000, HEIGHT = 400, LEFT = 92, RIGHT = 36, TOP = 10, BOTTOM = 46, INSET = 10 };

static const char *const colours[] = {"#2f6fd0", "#e8821e", "#2c9c56", "#d63c3c", "#8d5fd3",
                                      "#9a6547", "#e066b3", "#17a7b8", "#a3a51c", "#7b8594"};

/* Outlines, drawn from the point's own position. */
static const char *const markers[] = {"m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0",
                                      "m-3.5-3.5h7v7h-7z", "m0-5l4.5 8h-9z", "m0-5l5 5l-5 5l-5-5z"};
static const char *const dashes[] = {"none", "9 3", "2 3", "9 3 2 3"};

struct drawing {
    FILE *page;
    const struct plot *plot;
    struct axis x, y;
};

static bool has_only_names(const struct plot_axis *axis)
{
    return axis->names && !axis->places;
}

static bool fits(const struct plot_axis *axis, double value)
{
    return isfinite(value) && (!axis->is_log || has_only_names(axis) || value > 0);
}

static bool is_shown(const struct plot *plot, const struct plot_point *point)
{
    return fits(&plot->x, point->x) && fits(&plot->y, point->y);
}

static bool is_two_power(double value)
{
    int exponent = 0;
    return frexp(value, &exponent) == 0.5;
}

static struct axis axis_of_names(size_t count)
{
    enum { MOST_NAMES = 10 };
    struct axis axis = {-0.5, (double)count - 0.5};
    for (size_t i = 0; i < count; i += round_up(count, MOST_NAMES) / MOST_NAMES)
        axis.ticks[axis.tick_count++] = (double)i;
    return axis;
}

static struct axis marked_by_names(struct axis axis, const struct plot_axis *side)
{
    const double least_gap = 0.07;
    if (!side->places || side->name_count > AXIS_MAX_TICKS)
        return axis;
    struct axis marked = {axis.low, axis.high, axis.is_log};
    for (size_t i = 0; i < side->name_count; i++) {
        if (side->places[i] < axis.low || side->places[i] > axis.high)
            continue;
        for (int other = 0; other < marked.tick_count; other++)
            if (fabs(axis_position(&axis, side->places[i]) -
                     axis_position(&axis, marked.ticks[other])) < least_gap)
                return axis;
        marked.ticks[marked.tick_count++] = side->places[i];
    }
    return marked;
}

static struct axis fit_axis(const struct plot *plot, const struct plot_axis *side)
{
    if (has_only_names(side) && side->name_count > 0)
        return axis_of_names(side->name_count);
    double low = side->is_log ? INFINITY : 0;
    double high = 0;
    bool are_two_powers = side->unit == QUANTITY_NUMBER && side->is_log;
    for (const struct plot_series *series = plot->series; series < plot->series + plot->count;
         series++)
        for (size_t i = 0; i < series->count; i++) {
            if (!is_shown(plot, &series->points[i]))
                continue;
            double value = side == &plot->x ? series->points[i].x : series->points[i].y;
            low = min_double(low, value);
            high = max_double(high, value);
            are_two_powers &= is_two_power(value);
        }
    if (low > high)
        low = high = 1;
    return marked_by_names(
        axis_covering(low, high, side->is_log, are_two_powers || side->unit == QUANTITY_BYTES),
        side);
}

static double x_of(const struct drawing *drawing, double value)
{
    return LEFT + INSET + axis_position(&drawing->x, value) * (WIDTH - LEFT - RIGHT - 2 * INSET);
}

static double y_of(const struct drawing *drawing, double value)
{
    return HEIGHT - BOTTOM - INSET -
           axis_position(&drawing->y, value) * (HEIGHT - TOP - BOTTOM - 2 * INSET);
}

static void put_value(FILE *page, const struct plot_axis *side, double value)
{
    const char *name = NULL;
    if (has_only_names(side) && value >= 0 && value < (double)side->name_count)
        name = side->names[(size_t)value];
    for (size_t i = 0; side->places && i < side->name_count && !name; i++)
        name = side->places[i] == value ? side->names[i] : NULL;
    html_text(page, name ? name : quantity_text(value, side->unit).text);
}

static void draw_axes(const struct drawing *drawing)
{
    FILE *page = drawing->page;
    const struct plot *plot = drawing->plot;
    for (int i = 0; i < drawing->x.tick_count; i++) {
        double x = x_of(drawing, drawing->x.ticks[i]);
        fprintf(page, "<path class=\"grid\" d=\"M%.1f %dV%d\"/>", x, TOP, HEIGHT - BOTTOM);
        fprintf(page, "<text x=\"%.1f\" y=\"%d\" text-anchor=\"middle\">", x, HEIGHT - BOTTOM + 16);
        put_value(page, &plot->x, drawing->x.ticks[i]);
        fputs("</text>\n", page);
    }
    for (int i = 0; i < drawing->y.tick_count; i++) {
        double y = y_of(drawing, drawing->y.ticks[i]);
        fprintf(page, "<path class=\"grid\" d=\"M%d %.1fH%d\"/>", LEFT, y, WIDTH - RIGHT);
        fprintf(page, "<text x=\"%d\" y=\"%.1f\" text-anchor=\"end\">", LEFT - 6, y + 4);
        put_value(page, &plot->y, drawing->y.ticks[i]);
        fputs("</text>\n", page);
    }
    fprintf(page, "<text x=\"%d\" y=\"%d\" text-anchor=\"middle\">", (LEFT + WIDTH - RIGHT) / 2,
            HEIGHT - 6);
    html_text(page, plot->x.title ? plot->x.title : "");
    fprintf(page, "</text><text transform=\"translate(14 %d)rotate(-90)\" text-anchor=\"middle\">",
            (TOP + HEIGHT - BOTTOM) / 2);
    html_text(page, plot->y.title ? plot->y.title : "");
    fputs("</text>\n", page);
}

static const char *colour_of(const struct plot_series *series, size_t index)
{
    return series->style == PLOT_GUIDE ? "#999" : colours[index % LENGTH(colours)];
}

/* Up to its `d` attribute's value. */
static void begin_line(FILE *page, const struct plot_series *series, size_t index)
{
    size_t dash = series->style == PLOT_GUIDE ? 1 : index / LENGTH(colours) % LENGTH(dashes);
    fprintf(page,
            "<path fill=\"none\" stroke=\"%s\" stroke-width=\"2\" stroke-dasharray=\"%s\" d=\"",
            series->style == PLOT_POINTS ? "none" : colour_of(series, index), dashes[dash]);
}

static bool is_marked(const struct plot_series *series)
{
    return series->style == PLOT_MARKED_LINE || series->style == PLOT_POINTS;
}

static void begin_marker(FILE *page, size_t index, double x, double y)
{
    fprintf(page, "<path d=\"M%.1f %.1f%s\">", x, y,
            markers[index / LENGTH(colours) % LENGTH(markers)]);
}

static void draw_series(const struct drawing *drawing, size_t index)
{
    FILE *page = drawing->page;
    const struct plot *plot = drawing->plot;
    const struct plot_series *series = &plot->series[index];
    fprintf(page, "<g data-series=\"%zu\" fill=\"%s\">", index, colour_of(series, index));
    begin_line(page, series, index);
    for (size_t i = 0; i < series->count; i++)
        if (is_shown(plot, &series->points[i]))
            fprintf(page, "%c%.1f %.1f",
                    i > 0 && is_shown(plot, &series->points[i - 1]) ? 'L' : 'M',
                    x_of(drawing, series->points[i].x), y_of(drawing, series->points[i].y));
    fputs("\"/>\n", page);
    for (size_t i = 0; i < series->count && is_marked(series); i++) {
        const struct plot_point *point = &series->points[i];
        if (!is_shown(plot, point))
            continue;
        begin_marker(page, index, x_of(drawing, point->x), y_of(drawing, point->y));
        fputs("<title>", page);
        html_text(page, series->name ? series->name : "");
        fputc('\n', page);
        put_value(page, &plot->x, point->x);
        fputs(": ", page);
        put_value(page, &plot->y, point->y);
        fputs("</title></path>", page);
    }
    fputs("</g>\n", page);
}

static void draw_legend(FILE *page, const struct plot *plot)
{
    enum { MOST_IN_A_LINE = 6 };
    fprintf(page, "<ul class=\"legend%s\">", plot->count > MOST_IN_A_LINE ? " long" : "");
    for (size_t i = 0; i < plot->count; i++) {
        const struct plot_series *series = &plot->series[i];
        if (!series->name)
            continue;
        fprintf(page, "<li data-series=\"%zu\"><svg width=\"36\" height=\"12\" fill=\"%s\">", i,
                colour_of(series, i));
        begin_line(page, series, i);
        fputs("M0 6h36\"/>", page);
        if (is_marked(series)) {
            begin_marker(page, i, 18, 6);
            fputs("</path>", page);
        }
        fputs("</svg>", page);
        html_text(page, series->name);
        fputs("</li>\n", page);
    }
    fputs("</ul>", page);
}

void plot_write(FILE *page, const struct plot *plot)
{
    struct drawing drawing = {page, plot, fit_axis(plot, &plot->x), fit_axis(plot, &plot->y)};
    fputs("<figure>", page);
    if (plot->title)
        html_element(page, "figcaption", "%s", plot->title);
    fprintf(page, "<svg role=\"img\" viewBox=\"0 0 %d %d\">\n", WIDTH, HEIGHT);
    draw_axes(&drawing);
    for (size_t i = 0; i < plot->count; i++)
        draw_series(&drawing, i);
    fputs("</svg>\n", page);
    draw_legend(page, plot);
    fputs("</figure>\n", page);
}
