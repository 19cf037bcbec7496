#include "base/presets.h"

#include <stddef.h>

const struct preset default_presets[] = {
    {"maquette", ""},
    {"simgrid", "smpi/host-speed:20000f network/model:SMPI smpi/coll-selector:default "
                "smpi/async-small-thresh:0 network/cluster-loopback:no smpi/placement:names "
                "smpi/polling:sleeping smpi/test:1e-4 smpi/iprobe:1e-4 smpi/async-small-in-turn:no "
                "tracing/precision:6 tracing/smpi/computing:no tracing/smpi/sleeping:no "
                "network/flows-speed-up:no"},
    {0},
};

/* The figures of SMPI, LV08, CM02 and IB are those published with SimGrid. */
#define SMPI_FIGURES                                                                               \
    "network/latency-factor:0:2.01467;257:1.95341;732:1.9503;1426:1.61075;3484:1.88101;"           \
    "5776:2.18796;9376:2.59299;15424:3.48845;65472:11.6436 "                                       \
    "network/bandwidth-factor:0:0.812084;257:0.338112;732:0.341987;1426:0.608902;"                 \
    "3484:0.77493;5776:1.08739;9376:0.58729;15424:0.697866;65472:0.940694 "                        \
    "network/TCP-gamma:4194304 network/weight-S:8775 network/crosstraffic:yes "
#define NO_FACTORS "network/latency-factor:1 network/bandwidth-factor:1 "
#define NO_TCP "network/TCP-gamma:0 network/crosstraffic:no "

const struct preset network_models[] = {
    {"plain", NO_FACTORS NO_TCP "network/weight-S:none network/rule:flows"},
    {"SMPI", SMPI_FIGURES "network/rule:flows"},
    {"LV08", "network/latency-factor:13.01 network/bandwidth-factor:0.97 network/rule:flows "
             "network/TCP-gamma:4194304 network/weight-S:20537 network/crosstraffic:yes"},
    {"CM02", NO_FACTORS "network/TCP-gamma:4194304 network/weight-S:0 network/crosstraffic:yes "
                        "network/rule:flows"},
    {"raw", NO_FACTORS NO_TCP "network/weight-S:0 network/rule:flows"},
    {"IB", SMPI_FIGURES "network/rule:IB"},
    {"Constant", NO_FACTORS NO_TCP "network/weight-S:none network/rule:constant"},
    {"ns-3", NULL},
    {0},
};
