/* How fast the real machine computes, which turns measured seconds into flops. */
#pragma once

/* In flop/s, to two digits. Measured on first use, and kept under $XDG_CACHE_HOME/maquette for this
 * model of processor, so that runs agree with each other. */
double machine_speed(void);
