/* The rand, random and rand48 families, on the C library's own re-entrant forms. */
#include "process/libc/interpose.h"

#include <stdlib.h>

/* In glibc, rand() and random() are one generator, which starts as if seeded with 1. */
struct generator {
    struct random_data data;
    int32_t default_table[32];
    char *table;
};

static struct generator *own_generator(void)
{
    struct generator *generator = PROCESS_STATE(STATE_RANDOM, struct generator);
    if (!generator->table) {
        generator->table = (char *)generator->default_table;
        initstate_r(1, generator->table, sizeof generator->default_table, &generator->data);
    }
    return generator;
}

INTERPOSED long random(void)
{
    if (!process_resident)
        return REAL(random)();
    int32_t value = 0;
    random_r(&own_generator()->data, &value);
    return value;
}

INTERPOSED void srandom(unsigned seed)
{
    if (process_resident)
        srandom_r(seed, &own_generator()->data);
    else
        REAL(srandom)(seed);
}

INTERPOSED int rand(void)
{
    return (int)random();
}

INTERPOSED void srand(unsigned seed)
{
    srandom(seed);
}

static char *adopt_table(struct generator *generator, char *table)
{
    char *previous = generator->table;
    generator->table = table;
    return previous;
}

INTERPOSED char *initstate(unsigned seed, char *statebuf, size_t statelen)
{
    if (!process_resident)
        return REAL(initstate)(seed, statebuf, statelen);
    struct generator *generator = own_generator();
    return initstate_r(seed, statebuf, statelen, &generator->data) == 0
               ? adopt_table(generator, statebuf)
               : NULL;
}

INTERPOSED char *setstate(char *statebuf)
{
    if (!process_resident)
        return REAL(setstate)(statebuf);
    struct generator *generator = own_generator();
    return setstate_r(statebuf, &generator->data) == 0 ? adopt_table(generator, statebuf) : NULL;
}

/* Zeros are this family's first state, so one buffer also serves outside a simulation. */
static struct drand48_data *own_rand48(void)
{
    static struct drand48_data outside;
    return process_resident ? PROCESS_STATE(STATE_RAND48, struct drand48_data) : &outside;
}

#define DRAW(type, function, ...)                                                                  \
    type value = 0;                                                                                \
    function(__VA_ARGS__, &value);                                                                 \
    return value

INTERPOSED double drand48(void)
{
    DRAW(double, drand48_r, own_rand48());
}

INTERPOSED double erand48(unsigned short xsubi[3])
{
    DRAW(double, erand48_r, xsubi, own_rand48());
}

INTERPOSED long lrand48(void)
{
    DRAW(long, lrand48_r, own_rand48());
}

INTERPOSED long nrand48(unsigned short xsubi[3])
{
    DRAW(long, nrand48_r, xsubi, own_rand48());
}

INTERPOSED long mrand48(void)
{
    DRAW(long, mrand48_r, own_rand48());
}

INTERPOSED long jrand48(unsigned short xsubi[3])
{
    DRAW(long, jrand48_r, xsubi, own_rand48());
}

INTERPOSED void srand48(long seedval)
{
    srand48_r(seedval, own_rand48());
}

INTERPOSED unsigned short *seed48(unsigned short seed16v[3])
{
    seed48_r(seed16v, own_rand48());
    return own_rand48()->__old_x;
}

INTERPOSED void lcong48(unsigned short param[7])
{
    lcong48_r(param, own_rand48());
}
