/* What a fit is written as. */
#pragma once

#include "model.h"

#include <stdio.h>

struct calibrated_machine {
    struct model model;
    int hosts, cores;
    double speed;
};

extern const char *const reach_names[REACHES];

void write_platform(FILE *file, const struct calibrated_machine *machine);
/* A page with the measurements, the fit and its error. */
void write_plots(FILE *page, const struct calibrated_machine *machine);
