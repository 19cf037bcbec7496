/* The ledger of a critical path, in words and tables. */
#pragma once

#include "report/ledger.h"
#include "report/stream.h"

enum path_part {
    PART_COMPUTATION,
    PART_LATENCY,
    PART_BANDWIDTH,  /* what a transfer would take if it were alone, after its latency */
    PART_CONTENTION, /* what it takes beyond that */
    PART_OTHER,      /* in MPI but not on the network: overheads, polls, disks */
    PART_SLEEP,
    PATH_PARTS
};

#define NO_LINK UINT32_MAX

enum { PART_BITS = 3 };

/* `site` may be null. */
static inline uint64_t path_account(enum path_part part, const struct site *site, uint32_t link)
{
    return (uint64_t)link << 32 | (site ? site->number + 1 : 0) << PART_BITS | part;
}

void explanation_describe(const ledger_entries *totals, int last_rank, const struct stream *stream,
                          struct findings *findings);
