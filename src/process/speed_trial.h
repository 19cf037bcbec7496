/* What the speed of a core means: products of matrices that fit in its first cache. This stands
 * alone, since it is also part of the program that measures other machines. */
enum { TRIAL_SIDE = 40, PRODUCTS_PER_TRIAL = 40, SPEED_TRIALS = 300 };

struct trial_matrices {
    double a[TRIAL_SIDE][TRIAL_SIDE], b[TRIAL_SIDE][TRIAL_SIDE], c[TRIAL_SIDE][TRIAL_SIDE];
};

/* The figure must not depend on the flags of a build. */
#if defined(__GNUC__) && !defined(__clang__)
__attribute__((optimize("O3"), noinline, aligned(64)))
#endif
static void
multiply(struct trial_matrices *m)
{
    for (int i = 0; i < TRIAL_SIDE; i++)
        for (int k = 0; k < TRIAL_SIDE; k++)
            for (int j = 0; j < TRIAL_SIDE; j++)
                m->c[i][j] += m->a[i][k] * m->b[k][j];
    __asm__ volatile("" : : "r"(m) : "memory"); /* the result counts as used */
}

/* In flop/s. `m` holds zeros. The best trial is the least disturbed. */
static double run_speed_trials(struct trial_matrices *m, double (*read_clock)(void))
{
    for (int i = 0; i < TRIAL_SIDE; i++)
        for (int j = 0; j < TRIAL_SIDE; j++)
            m->a[i][j] = m->b[j][i] = 1.0 / (1 + i + j);
    double best_seconds = 1;
    for (int trial = 0; trial < SPEED_TRIALS; trial++) {
        double start = read_clock();
        for (int product = 0; product < PRODUCTS_PER_TRIAL; product++)
            multiply(m);
        double seconds = read_clock() - start;
        if (seconds > 0 && seconds < best_seconds)
            best_seconds = seconds;
    }
    return 2.0 * TRIAL_SIDE * TRIAL_SIDE * TRIAL_SIDE * PRODUCTS_PER_TRIAL / best_seconds;
}
