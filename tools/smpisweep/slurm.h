/* Runs points as a Slurm job array. Of N tasks, task i runs the listed points i, i + N and so on,
 * unless they have a record. Tasks write only in their points' folders; smpisweep, while it runs,
 * collects their records into the table. The array goes on without it. */
#pragma once

#include "results.h"

/* For the script and the logs, beside the points' folders, whose names never start so. */
#define SLURM_FOLDER "+slurm"

/* Submits the points that are not done, if any. */
bool slurm_submit(const struct sweep *sweep, struct diag *diag);
/* Collects until the sweep has no array in the queue, or until a signal, which it stores. */
bool slurm_follow(struct results *results, int *interruption, struct diag *diag);
/* Fails if the sweep has an array in the queue. */
bool slurm_check_idle(const struct sweep *sweep, struct diag *diag);

bool slurm_run_task(const struct sweep *sweep, int *interruption, struct diag *diag);
