/* 64-bit FNV-1a. Digests are stored with results, so this must never change. */
#pragma once

#include <stdint.h>

#define DIGEST_START UINT64_C(0xcbf29ce484222325)

static inline uint64_t digest_byte(uint64_t digest, int byte)
{
    return (digest ^ (unsigned char)byte) * UINT64_C(0x100000001b3);
}

/* With its final zero. */
static inline uint64_t digest_text(uint64_t digest, const char *text)
{
    do
        digest = digest_byte(digest, *text);
    while (*text++);
    return digest;
}
