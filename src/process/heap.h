#pragma once

/* All the processes share the C library's heap, and each swap moves to another part of it. This
 * puts its start on huge pages, which saves page faults and misses in the TLB. Only the start:
 * memory that is allocated and never touched then costs a bounded amount, whatever the number of
 * processes.
 *
 * Not for runs that measure computation: the first ranks would be faster than the others. */
void heap_use_huge_pages(void);
