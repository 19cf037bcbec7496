/* A sequence of records for each rank, kept in one temporary file without a name. All are written
 * first, in any order of ranks, then read. Memory holds one block for each rank. It lasts as
 * long as the process. */
#pragma once

#include "base/diag.h"
#include "base/vector.h"

struct lane {
    char *block;
    int64_t first, current; /* where blocks lie in the file */
    int64_t unread;
    uint32_t position; /* in the block */
    bool is_read;
};

struct spool {
    int fd;
    int error; /* the first errno, after which nothing can be read */
    uint32_t block_bytes;
    int64_t file_bytes;
    VECTOR(struct lane) lanes;
};

/* The file lies in the same folder as the path `beside`. `ranks` is an estimate. */
bool spool_open(struct spool *spool, const char *beside, int ranks, struct diag *diag);
/* `bytes` is a multiple of 8. Returns where the first 8 have gone, for spool_amend(). */
int64_t spool_write(struct spool *spool, int rank, const void *record, size_t bytes);
void spool_amend(struct spool *spool, int rank, int64_t where, const void *eight_bytes);
/* False at the end. */
bool spool_read(struct spool *spool, int rank, void *record, size_t bytes);
/* False, with a message, if the file has failed. */
bool spool_check(const struct spool *spool, struct diag *diag);
