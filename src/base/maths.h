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
    const long double log_of_two = 0.693147180559945309417232L;
    long double result = x;
    __asm__("fyl2x" : "=t"(result) : "0"(result), "u"(log_of_two) : "st(1)");
    return (double)result;
}
