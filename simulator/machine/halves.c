#include "machine/halves.h"

#include <math.h>
#include <string.h>

enum { SIGN = 0x8000, CANONICAL_NAN = 0x7FFF };

static int fraction_bits(Type type) {
    return type == F16 ? 10 : 7;
}

static int exponent_bias(Type type) {
    return type == F16 ? 15 : 127;
}

static unsigned infinity_of(Type type) {
    return (2U * exponent_bias(type) + 1) << fraction_bits(type);
}

uint16_t half_from_double(Type type, Rounding rounding, double value) {
    if (isnan(value))
        return CANONICAL_NAN;
    unsigned sign = signbit(value) ? SIGN : 0, infinity = infinity_of(type);
    if (isinf(value))
        return sign | infinity;
    int least = 1 - exponent_bias(type);
    int exponent = binary_exponent(value) > least ? binary_exponent(value) : least;
    double steps =
        fabs(round_to_integer(rounding, value * power_of_two(fraction_bits(type) - exponent)));
    /* The hidden bit, and any carry out of the fraction, add to the exponent by themselves. */
    unsigned magnitude = ((unsigned)(exponent - least) << fraction_bits(type)) + (unsigned)steps;
    if (magnitude < infinity)
        return sign | magnitude;
    bool stays_finite = rounding == TO_ZERO || rounding == (sign ? UPWARD : DOWNWARD);
    return sign | (infinity - stays_finite);
}

double sum_to_odd(double a, double b) {
    double sum = a + b, share = sum - a;
    double error = (a - (sum - share)) + (b - share); /* Knuth's TwoSum */
    uint64_t bits;
    memcpy(&bits, &sum, sizeof bits);
    return isfinite(sum) && error != 0 && bits % 2 == 0 ? nextafter(sum, error * INFINITY) : sum;
}
