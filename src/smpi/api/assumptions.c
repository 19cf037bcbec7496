#include "smpi/api/assumptions.h"

#include "report/quantity.h"

void assumptions_describe(const struct world *world, struct findings *findings)
{
    const struct config *config = world->config;
    const struct teams *teams = &world->teams;
    if (world->file_system)
        findings_line(findings, "File system: %s, %s a request (io/bandwidth, io/latency)%s.",
                      quantity_text(config->io_bandwidth, QUANTITY_BANDWIDTH).text,
                      quantity_text(config->io_latency, QUANTITY_SECONDS).text,
                      config->io_drops_writes ? "; writes dropped" : "");
    if (teams->largest > 1)
        findings_line(
            findings, "OpenMP: ideal scaling of parallel regions over up to %d threads%s.",
            teams->largest, teams->lacked_cores ? ", for which hosts had too few cores" : "");
    else if (teams->is_used)
        findings_line(findings,
                      "OpenMP: parallel regions had one thread; OMP_NUM_THREADS sets more.");
}
