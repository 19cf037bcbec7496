#include "outputs.h"

static void write_costs(FILE *file, const char *key, const struct size_table *table)
{
    if (table->rows.count == 0)
        return;
    fprintf(file, "    <prop id=\"%s\" value=\"", key);
    vector_each (row, &table->rows)
        fprintf(file, "%s%.0f:%.5g:%.5g", row == table->rows.items ? "" : ";", row->threshold,
                row->constant, row->per_byte);
    fputs("\"/>\n", file);
}

static void write_factors(FILE *file, const char *prefix, const struct link_fit *link)
{
    for (int is_bandwidth = 0; is_bandwidth <= 1; is_bandwidth++) {
        fprintf(file, "    <prop id=\"network/%s%s-factor\" value=\"%s", prefix,
                is_bandwidth ? "bandwidth" : "latency", link->measurements ? "" : "1");
        vector_each (row, &link->transfer.rows)
            fprintf(file, "%s%.0f:%.5g", row == link->transfer.rows.items ? "" : ";",
                    row->threshold,
                    is_bandwidth ? 1 / (row->per_byte * link->bandwidth)
                                 : row->constant / link->latency);
        fputs("\"/>\n", file);
    }
}

static void write_config(FILE *file, const struct model *model)
{
    fprintf(file,
            "  <config>\n"
            "    <prop id=\"network/model\" value=\"plain\"/>\n"
            "    <prop id=\"smpi/async-small-thresh\" value=\"%.0f\"/>\n"
            "    <prop id=\"smpi/send-is-detached-thresh\" value=\"%.0f\"/>\n",
            model->eager_below, model->detached_below);
    write_costs(file, "smpi/os", &model->overheads[SEND]);
    write_costs(file, "smpi/ois", &model->overheads[ISEND]);
    write_costs(file, "smpi/or", &model->overheads[RECEIVE]);
    write_factors(file, "", &model->links[BETWEEN_NODES]);
    write_factors(file, "loopback-", &model->links[WITHIN_NODE]);
    fputs("  </config>\n", file);
}

void write_platform(FILE *file, const struct calibrated_machine *machine)
{
    const struct link_fit *loopback = &machine->model.links[WITHIN_NODE];
    const struct link_fit *network = &machine->model.links[BETWEEN_NODES];
    fputs("<?xml version=\"1.0\"?>\n"
          "<!-- Fitted by smpicalibrate. The factors are relative to the cluster's figures. -->\n"
          "<platform version=\"4.1\">\n",
          file);
    write_config(file, &machine->model);
    if (!network->measurements) {
        fputs("  <!-- Only one node was measured: bw and lat are not those of a network. -->\n",
              file);
        network = loopback;
    }
    /* A route between two hosts has two cables. */
    fprintf(file,
            "  <cluster id=\"calibrated\" prefix=\"node-\" suffix=\"\" radical=\"0-%d\" core=\"%d\""
            " speed=\"%.4gGf\"\n"
            "           bw=\"%.6gGBps\" lat=\"%.6gus\"",
            machine->hosts - 1, machine->cores, machine->speed / 1e9, network->bandwidth / 1e9,
            network->latency / 2 * 1e6);
    if (loopback->measurements)
        fprintf(file, " loopback_bw=\"%.6gGBps\" loopback_lat=\"%.6gus\"",
                loopback->bandwidth / 1e9, loopback->latency * 1e6);
    fputs("/>\n</platform>\n", file);
}
