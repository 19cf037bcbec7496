#include "outputs.h"
#include "report/plot.h"
#include "smpi/core/transport.h"

const char *const reach_names[REACHES] = {"Within a node", "Between nodes"};

enum chart { CHART_TIME, CHART_BANDWIDTH, CHART_ERROR };

static const struct plot_axis size_axis = {"Message size", QUANTITY_BYTES, true};

static void write_chart(FILE *page, const struct model *model, enum reach reach, enum chart chart)
{
    static const struct plot_axis axes[] = {{"Half a round trip", QUANTITY_SECONDS, true},
                                            {"Bandwidth", QUANTITY_BANDWIDTH},
                                            {"Error of the fit", QUANTITY_SHARE}};
    struct plot_point measured[MOST_MEASURED_SIZES];
    struct plot_point fitted[MOST_MEASURED_SIZES];
    size_t count = 0;
    vector_each (size, &model->links[reach].measurements->sizes) {
        double seconds = size->seconds[PING_PONG];
        double predicted = model_ping_pong(model, reach, size->bytes);
        const double values[][2] = {{seconds, predicted},
                                    {size->bytes / seconds, size->bytes / predicted},
                                    {model_error_at(model, reach, size), 0}};
        measured[count] = (struct plot_point){size->bytes, values[chart][0]};
        fitted[count++] = (struct plot_point){size->bytes, values[chart][1]};
    }
    bool is_error = chart == CHART_ERROR;
    const struct plot_series series[] = {
        {is_error ? NULL : "Measured", measured, count, PLOT_POINTS},
        {is_error ? NULL : "Fitted", fitted, count, is_error ? PLOT_GUIDE : PLOT_LINE}};
    plot_write(page, &(struct plot){NULL, size_axis, axes[chart], series, LENGTH(series)});
}

static void write_figure(FILE *page, const char *label, double value, enum quantity unit)
{
    html_figure(page, label, quantity_text(value, unit).text);
}

static void write_link(FILE *page, const struct model *model, enum reach reach)
{
    const struct link_fit *link = &model->links[reach];
    struct fit_errors errors = model_errors(model, reach);
    html_section(page, reach_names[reach], link->measurements->path);
    write_figure(page, "Shortest message", model_ping_pong(model, reach, 1), QUANTITY_SECONDS);
    write_figure(page, "Bandwidth of the longest", link->bandwidth, QUANTITY_BANDWIDTH);
    write_figure(page, "Median error", errors.median, QUANTITY_SHARE);
    write_figure(page, "Worst error", errors.worst, QUANTITY_SHARE);
    for (enum chart chart = CHART_TIME; chart <= CHART_ERROR; chart++)
        write_chart(page, model, reach, chart);
    struct html_table table =
        HTML_TABLE(page, ">From bytes", ">Latency, less overheads", ">Bandwidth");
    vector_each (row, &link->transfer.rows) {
        html_cell_quantity(&table, max_double(row->threshold + 1 - ENVELOPE_BYTES, 0),
                           QUANTITY_NUMBER);
        html_cell_quantity(&table, row->constant, QUANTITY_SECONDS);
        if (row->per_byte > LEAST_TIME_PER_BYTE)
            html_cell_quantity(&table, 1 / row->per_byte, QUANTITY_BANDWIDTH);
        else
            html_cell(&table, "no limit");
    }
    html_table_end(&table);
}

static void write_overheads(FILE *page, const struct model *model)
{
    static const char *const names[EXPERIMENTS][2] = {[SEND] = {"MPI_Send", "smpi/os"},
                                                      [ISEND] = {"MPI_Isend", "smpi/ois"},
                                                      [RECEIVE] = {"MPI_Recv", "smpi/or"}};
    static struct plot_point points[2 * EXPERIMENTS][MOST_MEASURED_SIZES];
    struct plot_series series[2 * EXPERIMENTS];
    size_t series_count = 0;
    for (enum experiment each = SEND; each < EXPERIMENTS; each++) {
        for (int is_fit = 0; is_fit <= 1; is_fit++, series_count++) {
            size_t count = 0;
            vector_each (size, &model_main_measurements(model)->sizes)
                if (size->bytes < model->detached_below)
                    points[series_count][count++] = (struct plot_point){
                        size->bytes, is_fit ? size_table_at(&model->overheads[each], size->bytes, 0)
                                            : size->seconds[each]};
            series[series_count] = (struct plot_series){names[each][is_fit], points[series_count],
                                                        count, is_fit ? PLOT_LINE : PLOT_POINTS};
        }
    }
    html_section(page, "Protocols and overheads",
                 "The fitted overheads are scaled down where they would exceed a whole message.");
    write_figure(page, "Messages leave at once below", model->eager_below, QUANTITY_BYTES);
    write_figure(page, "Sends return at once below", model->detached_below, QUANTITY_BYTES);
    plot_write(page,
               &(struct plot){
                   NULL, size_axis, {"Time in the call", QUANTITY_SECONDS}, series, series_count});
}

void write_plots(FILE *page, const struct calibrated_machine *machine)
{
    html_begin(page, "Calibration", "Each point is the median of a size's samples.");
    for (enum reach reach = 0; reach < REACHES; reach++)
        if (machine->model.links[reach].measurements)
            write_link(page, &machine->model, reach);
    write_overheads(page, &machine->model);
    html_end(page);
}
