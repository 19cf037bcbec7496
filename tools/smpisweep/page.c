#include "page.h"

#include "curves.h"
#include "report/output_file.h"

#include <math.h>

enum { MAX_CURVES = 40, MAX_CURVE_POINTS = 500, MAX_ROWS = 2000 };
enum measure { SIMULATED_TIME, SPEED_UP, EFFICIENCY };

static double measure_of(const struct sweep_point *point, enum measure measure)
{
    const double values[] = {point->result.simulated_time, point->speed_up, point->efficiency};
    return values[measure];
}

static struct plot_series series_of(const struct sweep *sweep, const struct curves *curves,
                                    const struct curve *curve, enum measure measure)
{
    size_t count = (size_t)min_int64((int64_t)curve->count, MAX_CURVE_POINTS);
    struct plot_point *points = memory_zeroed(count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        const struct sweep_point *point =
            curve->points[i ? i * (curve->count - 1) / (count - 1) : 0];
        points[i] = (struct plot_point){curves_place(curves, point), measure_of(point, measure)};
    }
    const struct variable *along = &sweep->variables.items[curves->variable];
    return (struct plot_series){
        sweep->variables.count > 1 ? point_label(sweep, curve->points[0], along) : NULL, points,
        count, curve->count > MAX_CURVE_POINTS ? PLOT_LINE : PLOT_MARKED_LINE};
}

/* From the fewest ranks that succeeded. */
static struct plot_series ideal_series(const struct curves *curves, enum measure measure)
{
    double low = INFINITY;
    double high = 0;
    vector_each (point, &curves->points) {
        if (point_has_failed(*point))
            continue;
        low = min_double(low, curves_place(curves, *point));
        high = max_double(high, curves_place(curves, *point));
    }
    struct plot_point ends[] = {{low, 1}, {high, measure == SPEED_UP ? high / low : 1}};
    return (struct plot_series){text_copy("ideal"), memory_duplicate(ends, sizeof ends),
                                LENGTH(ends), PLOT_GUIDE};
}

static bool needs_log_scale(const struct curves *curves)
{
    enum { WIDEST_LINEAR_RATIO = 10 };
    double low = INFINITY;
    double high = 0;
    vector_each (point, &curves->points) {
        if (point_has_failed(*point))
            continue;
        low = min_double(low, (*point)->result.simulated_time);
        high = max_double(high, (*point)->result.simulated_time);
    }
    return low > 0 && high > WIDEST_LINEAR_RATIO * low;
}

static void write_plot(FILE *page, const struct sweep *sweep, const struct curves *curves,
                       enum measure measure)
{
    const struct plot_axis axes[] = {
        [SIMULATED_TIME] = {"Simulated time", QUANTITY_SECONDS, needs_log_scale(curves)},
        [SPEED_UP] = {"Speed-up", QUANTITY_NUMBER, curves->axis.is_log},
        [EFFICIENCY] = {"Efficiency", QUANTITY_SHARE}};
    struct plot_series series[MAX_CURVES + 1];
    struct plot plot = {NULL, curves->axis, axes[measure], series};
    for (; plot.count < curves->list.count && plot.count < MAX_CURVES; plot.count++)
        series[plot.count] = series_of(sweep, curves, &curves->list.items[plot.count], measure);
    if (measure != SIMULATED_TIME)
        series[plot.count++] = ideal_series(curves, measure);
    plot_write(page, &plot);
    for (size_t i = 0; i < plot.count; i++) {
        memory_free((void *)series[i].name);
        memory_free((void *)series[i].points);
    }
}

static void write_curves(FILE *page, const struct sweep *sweep, const struct variable *variable)
{
    struct curves curves = curves_along(sweep, variable);
    char *title = text_format("Time by %s", variable == sweep->ranks ? "ranks" : variable->name);
    char *note = text_format("The first %d curves of %zu.", MAX_CURVES, curves.list.count);
    html_section(page, title, curves.list.count > MAX_CURVES ? note : NULL);
    write_plot(page, sweep, &curves, SIMULATED_TIME);
    if (variable == sweep->ranks && curves.axis.places) {
        html_section(page, "Speed-up", "The time with a curve's fewest ranks, over the time.");
        write_plot(page, sweep, &curves, SPEED_UP);
        html_section(page, "Efficiency", "The speed-up, over the ideal one.");
        write_plot(page, sweep, &curves, EFFICIENCY);
    }
    memory_free(title);
    memory_free(note);
    curves_destroy(&curves);
}

static void write_overview(FILE *page, const struct sweep *sweep, const point_list *done)
{
    const struct sweep_point *fastest = NULL;
    size_t failed = 0;
    vector_each (point, done) {
        if (point_has_failed(*point))
            failed++;
        else if (!fastest || (*point)->result.simulated_time < fastest->result.simulated_time)
            fastest = *point;
    }
    size_t left = sweep->earlier.count + sweep->listed.count - done->count;
    html_figure(page, "Points", quantity_text((double)done->count, QUANTITY_NUMBER).text);
    if (failed > 0)
        html_figure(page, "Failed", quantity_text((double)failed, QUANTITY_NUMBER).text);
    if (left > 0)
        html_figure(page, "Still to run", quantity_text((double)left, QUANTITY_NUMBER).text);
    if (fastest) {
        char *label = point_label(sweep, fastest, NULL);
        html_figure(page, "Shortest time",
                    quantity_text(fastest->result.simulated_time, QUANTITY_SECONDS).text);
        html_figure(page, "With", label);
        memory_free(label);
    }
    char *command = text_for_shell_all(&sweep->own_words);
    html_element(page, "pre", "smpisweep %s", command);
    memory_free(command);
}

static void write_points(FILE *page, const struct sweep *sweep, const point_list *done,
                         bool have_failed)
{
    point_list points = {0};
    vector_each (point, done)
        if (point_has_failed(*point) == have_failed)
            vector_push(&points, *point);
    if (points.count == 0)
        return;
    char *note = points.count > MAX_ROWS
                     ? text_format("The first %d of those in %s.", MAX_ROWS, sweep->table_path)
                     : NULL;
    html_section(page, have_failed ? "Failed points" : "Points", note);
    memory_free(note);

    const char *headings[MAX_VARIABLES + 4];
    size_t columns = 0;
    vector_each (variable, &sweep->variables)
        headings[columns++] = variable->name;
    headings[columns++] = have_failed ? ">Exit status" : ">Simulated time";
    if (have_failed || sweep->ranks)
        headings[columns++] = have_failed ? "Error" : ">Speed-up";
    if (!have_failed && sweep->ranks)
        headings[columns++] = ">Efficiency";
    headings[columns++] = "Output";
    struct html_table table = html_table_begin(page, headings, columns);
    for (size_t row = 0; row < points.count && row < MAX_ROWS; row++) {
        const struct sweep_point *point = points.items[row];
        for (size_t i = 0; i < sweep->variables.count; i++)
            html_cell(&table, "%s", point->values[i]->text);
        if (have_failed) {
            html_cell_quantity(&table, point->result.status, QUANTITY_NUMBER);
            html_cell(&table, "%s", point->result.error);
        } else {
            html_cell_quantity(&table, point->result.simulated_time, QUANTITY_SECONDS);
        }
        if (!have_failed && sweep->ranks) {
            html_cell_quantity(&table, point->speed_up, QUANTITY_NUMBER);
            html_cell_share(&table, point->efficiency);
        }
        html_cell(&table, "%s", point->kept_in ? point->kept_in : point->folder);
    }
    html_table_end(&table);
    vector_free(&points);
}

bool page_write(const struct sweep *sweep, struct diag *diag)
{
    struct output_file file;
    if (!output_open(&file, sweep->page_path, diag))
        return false;
    point_list done = sweep_points(sweep, true);
    html_begin(file.stream, "Sweep", sweep->table_path);
    write_overview(file.stream, sweep, &done);
    if (curve_first_success(&(struct curve){done.items, done.count}))
        vector_each (variable, &sweep->variables)
            if (variable->values.count > 1)
                write_curves(file.stream, sweep, variable);
    write_points(file.stream, sweep, &done, true);
    write_points(file.stream, sweep, &done, false);
    html_end(file.stream);
    vector_free(&done);
    return output_commit(&file, diag);
}
