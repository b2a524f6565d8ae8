/* The 16-bit floating-point formats, f16 and bf16. */
#pragma once

#include "machine/form.h"

#include <math.h>
#include <string.h>

/* From -1022 to 1023. */
INLINE double power_of_two(int exponent) {
    uint64_t bits = (uint64_t)(exponent + 1023) << 52;
    double power;
    memcpy(&power, &bits, sizeof power);
    return power;
}

/* As ilogb, but -1023 for a zero and 1024 for what is not finite. */
INLINE int binary_exponent(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (int)(bits >> 52 & 0x7FF) - 1023;
}

INLINE double half_to_double(Type type, uint64_t bits) {
    int fraction = type == F16 ? 10 : 7, bias = type == F16 ? 15 : 127;
    int exponent = (int)(bits & 0x7FFF) >> fraction, steps = (int)bits & ((1 << fraction) - 1);
    double value = exponent > 2 * bias ? (steps ? NAN : INFINITY)
                   : exponent == 0
                       ? steps * power_of_two(1 - bias - fraction)
                       : (steps + (1 << fraction)) * power_of_two(exponent - bias - fraction);
    return bits & 0x8000 ? -value : value;
}

uint16_t half_from_double(Type type, Rounding rounding, double value);
/* a + b, rounded to odd, so that rounding it again to a narrower format is exact. */
double sum_to_odd(double a, double b);

INLINE double round_to_integer(Rounding rounding, double value) {
    /* Ties go to even, whatever the host's mode is. */
    return rounding == TO_ZERO    ? trunc(value)
           : rounding == DOWNWARD ? floor(value)
           : rounding == UPWARD   ? ceil(value)
                                  : roundeven(value);
}
