#include "base/digest.h"

#include "base/checkers.h"

NOT_SANITIZED uint64_t digest_add(uint64_t digest, const void *start, size_t bytes)
{
    typedef uint64_t any_word __attribute__((aligned(1), may_alias));
    const unsigned char *first = start;
    size_t done = 0;
    for (; bytes - done >= sizeof digest; done += sizeof digest)
        digest = hash_word(digest + *(const any_word *)(first + done));
    for (; done < bytes; done++)
        digest = hash_word(digest + first[done]);
    checker_note_defined(&digest, sizeof digest);
    return digest;
}
