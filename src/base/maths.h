/* The processor's own functions. Linking libm would load it into every program, whose ranks would
 * then each have its data to swap. */
#pragma once

static inline double square_root(double x)
{
    __asm__("sqrtsd %0, %0" : "+x"(x));
    return x;
}

static inline double natural_log(double x)
{
    long double result = x;
    __asm__("fldln2; fxch; fyl2x" : "+t"(result) : : "st(7)");
    return (double)result;
}
