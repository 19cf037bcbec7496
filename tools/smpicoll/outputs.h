/* The forms in which a finished study is written. */
#pragma once

#include "study.h"

typedef void study_writer(FILE *stream, const struct study *study);

/* tables.c */
study_writer write_rankings, write_csv;
/* page.c */
study_writer write_page;
/* rule_file.c: for smpi/coll-selector */
study_writer write_rules;
/* open_mpi.c: for coll_tuned_dynamic_rules_filename */
study_writer write_open_mpi_rules;

/* Such as "allreduce on 12 ranks". The caller frees the text. */
char *series_title(const struct series *series);
/* For a selector, the algorithm that it has chosen; else "". */
const char *entrant_choice(const struct entrant *entrant);
