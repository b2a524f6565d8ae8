/* Sobol's quasirandom sequences. */
#pragma once

#include <stdint.h>

enum { SOBOL_DIMENSIONS = 20000, SOBOL_BITS = 64 };

/* SOBOL_BITS direction numbers. Those of a 32-bit sequence are the top halves of the first 32. */
const unsigned long long *sim_sobol_directions(unsigned dimension);
uint64_t sim_sobol_point(unsigned dimension, uint64_t index);
