/* What copying makes of folded memory: bytes that have no meaning on either side are left alone. */
#include "smpi/core/span.h"

bool span_is_folded_away(const struct span *span)
{
    if (span_bytes(span) == 0)
        return false;
    struct footprint footprint = span_footprint(span);
    size_t bytes = (size_t)(footprint.high - footprint.low);
    bool is_meaningless = false;
    return folded_run(displaced(span->address, footprint.low), bytes, &is_meaningless) == bytes &&
           is_meaningless;
}

bool span_copy_folded(const struct span *to, const struct span *from, int64_t bytes)
{
    if (!to->type->is_dense || !from->type->is_dense)
        return span_is_meaningless(to) || span_is_meaningless(from);
    char *target = displaced(to->address, to->type->true_lb);
    char *source = displaced(from->address, from->type->true_lb);
    if (!folded_contains(target) && !folded_contains(source))
        return false;
    for (size_t done = 0, run = 0; done < (size_t)bytes; done += run) {
        bool is_lost = false;
        bool is_void = false;
        run = folded_run(target + done, (size_t)bytes - done, &is_lost);
        run = folded_run(source + done, run, &is_void);
        if (!is_lost && !is_void)
            span_copy_scattered(
                &(struct span){target + done, (int64_t)run, datatype_byte, to->owner},
                &(struct span){source + done, (int64_t)run, datatype_byte, from->owner},
                (int64_t)run);
    }
    return true;
}
