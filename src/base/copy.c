#include "base/copy.h"

#include <emmintrin.h>

void copy_past_cache(void *to, const void *from, size_t bytes)
{
    enum { LINE_BYTES = 64 };
    char *target = to;
    const char *source = from;
    size_t done = (size_t)min_int64((int64_t)(-(uintptr_t)target % LINE_BYTES), (int64_t)bytes);
    memcpy(target, source, done);
    for (; bytes - done >= LINE_BYTES; done += LINE_BYTES)
        for (size_t at = done; at < done + LINE_BYTES; at += sizeof(__m128i))
            _mm_stream_si128((__m128i *)(target + at),
                             _mm_loadu_si128((const __m128i *)(source + at)));
    _mm_sfence();
    memcpy(target + done, source + done, bytes - done);
}
