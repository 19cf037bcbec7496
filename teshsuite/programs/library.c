// A library with globals, thread-local data, a constructor and a destructor.
#include <stdio.h>
#include <stdlib.h>

int library_count(int amount);

static int *total;
static _Thread_local int calls = 100;
static unsigned char history[1 << 20];

__attribute__((constructor)) static void start(void)
{
    total = malloc(sizeof *total);
    *total = history[0]++;
}

__attribute__((destructor)) static void stop(void)
{
    printf("total %d\n", *total);
    free(total);
}

// Returns 1000 times the number of the call, from 100, plus all the amounts so far.
int library_count(int amount)
{
    *total += amount + history[sizeof history - 1 - amount]++;
    return 1000 * calls++ + *total;
}
