/* The buffers that a rank has lent to its calls. No byte may be received into twice at once, or be
 * sent while it is received into, or change while it is sent. A fault ends the run. */
#pragma once

#include "smpi/core/span.h"
#include "smpi/core/world.h"

/* The bytes that one rank is receiving into. All zeros is empty. */
struct buffer_book {
    void *tree;
};

/* The buffers of one call, or of its request. */
struct buffer_use {
    struct rank *rank;
    struct buffer_book *book;
    struct call_site site;
    VECTOR(struct span) read, written;
    VECTOR(struct claim *) claims;
    uint64_t digest; /* of what is read */
    bool has_begun;
};

struct buffer_use *buffer_use_create(struct rank *rank, struct buffer_book *book);
/* The span's type may be null, and must otherwise outlive the use. */
void buffer_use_add(struct buffer_use *use, struct span span, bool is_written);
/* Lets its bytes go without a check. It may be null. */
void buffer_use_destroy(struct buffer_use *use);

/* Holds the use against the others, and enters it in the book. Long scattered buffers are
 * compared block by block only where their bounds overlap. */
void buffer_use_claim(struct buffer_use *use);
/* The same, and notes the data to be sent. The second checks them, and may be repeated. */
void buffer_use_begin(struct buffer_use *use);
void buffer_use_end(struct buffer_use *use);
