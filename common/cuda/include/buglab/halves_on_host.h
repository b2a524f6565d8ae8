/* What the host does in place of the device's conversions for 16-bit floats. */
#pragma once

#include <buglab/keywords.h>

namespace buglab {

enum class Rounding { rn, rz, rd, ru };

template <int FractionBits> struct HalfFormat {
    enum { SIGN = 0x8000, UNIT = 1 << FractionBits, INFINITE = SIGN - UNIT };
    enum { LEAST_EXPONENT = 2 - (1 << (14 - FractionBits)) };

    BUGLAB_HOST float value_of(unsigned bits) {
        int magnitude = bits % SIGN, scale = magnitude < UNIT ? 0 : magnitude / UNIT - 1;
        float value =
            magnitude > INFINITE ? __builtin_nanf("")
            : magnitude == INFINITE
                ? __builtin_inff()
                : __builtin_ldexpf(magnitude - scale * UNIT, scale + LEAST_EXPONENT - FractionBits);
        return bits & SIGN ? -value : value;
    }

    /* A long double holds any integer exactly, so there is only one rounding. */
    BUGLAB_HOST unsigned short bits_of(long double value, Rounding rounding) {
        unsigned sign = __builtin_signbit(value) ? SIGN : 0;
        if (!__builtin_isfinite(value))
            return __builtin_isnan(value) ? SIGN - 1 : sign | INFINITE;
        int exponent = value == 0 ? LEAST_EXPONENT : __builtin_ilogbl(value);
        exponent = exponent < LEAST_EXPONENT ? LEAST_EXPONENT : exponent;
        long double exact = __builtin_ldexpl(__builtin_fabsl(value), FractionBits - exponent);
        int steps = int(exact);
        bool is_away = rounding == (sign ? Rounding::rd : Rounding::ru);
        steps += rounding == Rounding::rn ? int(__builtin_rintl(exact)) - steps
                                          : is_away && exact > steps;
        int magnitude = (exponent - LEAST_EXPONENT) * UNIT + steps;
        int largest = INFINITE - !(is_away || rounding == Rounding::rn);
        return sign | (magnitude < largest ? magnitude : largest);
    }

    template <class T> BUGLAB_HOST unsigned short rounded(T value, Rounding rounding) {
        return bits_of(value, rounding);
    }

    /* Programs convert whole arrays of floats, so the usual case is quick: a normal result. */
    BUGLAB_HOST unsigned short rounded(float value, Rounding rounding) {
        enum { DROPPED = 23 - FractionBits, REBIAS = (LEAST_EXPONENT + 126) * UNIT };
        unsigned bits = __builtin_bit_cast(unsigned, value), magnitude = bits & 0x7FFFFFFF;
        unsigned nearest =
            (magnitude + (1 << (DROPPED - 1)) - 1 + (magnitude >> DROPPED & 1)) >> DROPPED;
        if (rounding != Rounding::rn || nearest <= REBIAS + UNIT || nearest >= REBIAS + INFINITE)
            return bits_of(value, rounding);
        return (bits >> 16 & SIGN) | (nearest - REBIAS);
    }
};

/* It saturates. A NaN gives 0, or the top bit alone of a 64-bit type. */
template <class T> BUGLAB_HOST T truncated(float value) {
    const T top = T(1ULL << (8 * sizeof(T) - 1)), least = T(-1) < 0 ? top : 0, most = ~least;
    return value != value         ? (sizeof(T) == 8 ? top : 0)
           : value <= least       ? least
           : value >= float(most) ? most
                                  : T(value);
}

/* Zeros are ordered by their signs. */
BUGLAB_HOST float extreme(float a, float b, bool is_max, bool keeps_nan) {
    if (a != a || b != b)
        return keeps_nan ? a + b : a != a ? b : a;
    return (a < b || (a == b && __builtin_signbit(a))) == is_max ? b : a;
}

} // namespace buglab
