#include "report/summary.h"

static const char *plural(int count)
{
    return count == 1 ? "" : "s";
}

static void print_real_machine(const struct summary *summary)
{
    const struct config *config = summary->config;
    bool is_measured = config->host_speed == CONFIG_UNSET;
    double speed = is_measured ? summary->real_speed : config->host_speed;
    fprintf(stderr, "Computation %s; ", config->simulate_computation ? "measured" : "not measured");
    if (speed == 0)
        fputs("the real machine's speed was not needed.\n", stderr);
    else
        fprintf(stderr, "real machine: %g %sflop/s (%s).\n", speed >= 1e8 ? speed / 1e9 : speed,
                speed >= 1e8 ? "G" : "", is_measured ? "measured" : "smpi/host-speed");
}

void summary_print(const struct summary *summary)
{
    fprintf(stderr, "%d rank%s on %d host%s of %s; network model %s, selector %s.\n",
            summary->ranks, plural(summary->ranks), summary->hosts, plural(summary->hosts),
            summary->platform ? summary->platform : "the built-in platform",
            summary->config->network_model, summary->config->selector);
    print_real_machine(summary);
    fprintf(stderr, "Simulated time: %.9g seconds.\n", summary->simulated_time);
}
