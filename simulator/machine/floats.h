/* What the floating-point instructions compute. For f32 and f64, the caller has set the host's
 * rounding mode. */
#pragma once

#include "machine/halves.h"
#include "machine/integers.h"

#include <float.h>
#include <math.h>
#include <string.h>

enum { F32_NAN = 0x7FFFFFFF, F32_EXPONENT = 0x7F800000, F16_EXPONENT = 0x7C00 };

INLINE uint64_t sign_bit(Type type) {
    return 1ULL << (bits_of(type) - 1);
}

/* .ftz turns a subnormal into a zero of its sign. */
INLINE uint64_t flushed(Form form, Type type, uint64_t bits) {
    uint64_t exponent = type == F32 ? F32_EXPONENT : type == F16 ? F16_EXPONENT : 0x7FFULL << 52;
    return form.flushes && type != BF16 && !(bits & exponent) ? bits & sign_bit(type) : bits;
}

INLINE float f32_in(Form form, uint64_t bits) {
    uint32_t narrow = (uint32_t)flushed(form, F32, bits);
    float value;
    memcpy(&value, &narrow, sizeof value);
    return value;
}

INLINE double real_in(Form form, Type type, uint64_t bits) {
    if (type == F32)
        return f32_in(form, bits);
    bits = flushed(form, type, bits);
    double value;
    memcpy(&value, &bits, sizeof value);
    return type == F64 ? value : half_to_double(type, bits);
}

#define CLAMPED(form, value)                                                                       \
    ((form).saturates                   ? ((value) > 0 ? ((value) < 1 ? (value) : 1) : 0)          \
     : (form).rectifies && (value) <= 0 ? 0                                                        \
                                        : (value))

INLINE uint64_t f32_out(Form form, float value) {
    value = CLAMPED(form, value);
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return isnan(value) ? F32_NAN : (uint32_t)flushed(form, F32, bits);
}

/* .ftz looks at a result that is rounded as if it could not underflow. So it also flushes one that
 * reaches the least normal number only by rounding as a subnormal. */
INLINE bool is_flushed(Form form, double value) {
    double least = form.type == F32 ? FLT_MIN : 0x1p-14;
    if (!form.flushes || (form.type != F32 && form.type != F16) || !(fabs(value) < least))
        return false;
    double doubled = form.type == F32
                         ? (float)(2 * value)
                         : half_to_double(F16, half_from_double(F16, form.rounding, 2 * value));
    return fabs(doubled) < 2 * least;
}

INLINE uint64_t real_out(Form form, double value) {
    value = is_flushed(form, value) ? copysign(0, value) : value;
    if (form.type == F32)
        return f32_out(form, (float)value);
    value = CLAMPED(form, value);
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return flushed(form, form.type,
                   form.type == F64 ? bits : half_from_double(form.type, form.rounding, value));
}

/* Each gives the expression for floats, for doubles, and for halves held in doubles. */
#define ARITHMETIC(name, of_f32, of_f64, of_halves)                                                \
    SCALAR(name) {                                                                                 \
        if (form.type == F32) {                                                                    \
            UNUSED float x = f32_in(form, a), y = f32_in(form, b), z = f32_in(form, c);            \
            uint64_t bits = f32_out(form, of_f32);                                                 \
            if (!form.flushes || fabsf(f32_in(form, bits)) != FLT_MIN)                             \
                return bits;                                                                       \
        }                                                                                          \
        UNUSED double x = real_in(form, form.type, a), y = real_in(form, form.type, b),            \
                      z = real_in(form, form.type, c);                                             \
        return real_out(form, form.type == F64 ? (of_f64) : (of_halves));                          \
    }
#define IN_ANY_WIDTH(name, expression) ARITHMETIC(name, (float)(expression), expression, expression)

// NOLINTBEGIN(bugprone-branch-clone, performance-type-promotion-in-math-fn)
ARITHMETIC(float_add, x + y, x + y, sum_to_odd(x, y))
ARITHMETIC(float_sub, x - y, x - y, sum_to_odd(x, -y))
ARITHMETIC(float_fma, fmaf(x, y, z), fma(x, y, z), sum_to_odd((x * y), z))
ARITHMETIC(float_sqrt, sqrtf(x), sqrt(x), sqrt(x))
IN_ANY_WIDTH(float_mul, (x * y))
ARITHMETIC(float_rcp, 1 / x, 1 / (form.flushes ? real_in(form, F64, a >> 32 << 32) : x), 1 / x)
/* A GPU only approximates these. Here they are as exact as the host makes them. */
IN_ANY_WIDTH(float_rsqrt, 1 / sqrt(x))
IN_ANY_WIDTH(float_sin, sin(x))
IN_ANY_WIDTH(float_cos, cos(x))
IN_ANY_WIDTH(float_log2, log2(x))
IN_ANY_WIDTH(float_exp2, exp2(x))
IN_ANY_WIDTH(float_tanh, tanh(x))
/* Variant 1 is .approx, which multiplies by a reciprocal that is flushed to zero. */
IN_ANY_WIDTH(float_div, form.variant == 1 && fabs(y) > 1 / FLT_MIN ? x * copysign(0, y) : x / y)
// NOLINTEND(bugprone-branch-clone, performance-type-promotion-in-math-fn)

SCALAR(float_abs) {
    return real_out(form, fabs(real_in(form, form.type, a)));
}

SCALAR(float_neg) {
    return real_out(form, -real_in(form, form.type, a));
}

SCALAR(copy_sign) {
    return (a & sign_bit(form.type)) | (b & ~sign_bit(form.type));
}

/* Variant 1 is .NaN. Zeros are ordered by their signs. */
INLINE uint64_t extreme(Form form, uint64_t a, uint64_t b, bool is_max) {
    double x = real_in(form, form.type, a), y = real_in(form, form.type, b);
    if (isnan(x) || isnan(y))
        return real_out(form, form.variant ? NAN : isnan(x) ? y : x);
    bool is_lower = x < y || (x == y && signbit(x));
    return real_out(form, is_lower != is_max ? x : y);
}

SCALAR(float_min) {
    return extreme(form, a, b, false);
}

SCALAR(float_max) {
    return extreme(form, a, b, true);
}

SCALAR(float_compare) {
    double x = real_in(form, form.type, a), y = real_in(form, form.type, b);
    bool is_unordered = isunordered(x, y);
    if (form.variant >= NUMBERS)
        return is_unordered == (form.variant == NANS);
    const bool holds[] = {
        [EQ] = x == y, [NE] = x != y, [LT] = x<y, [LE] = x <= y, [GT] = x> y, [GE] = x >= y};
    return is_unordered ? form.variant >= EQU : holds[form.variant % EQU];
}

#define FLOAT_CLASSES "finite infinite number notanumber normal subnormal"
SCALAR(float_test) {
    double x = fabs(real_in(form, form.type, a));
    bool is_subnormal = x > 0 && x < (form.type == F32 ? FLT_MIN : DBL_MIN);
    const bool holds[] = {isfinite(x), isinf(x), !isnan(x), isnan(x), isfinite(x) && !is_subnormal,
                          is_subnormal};
    return holds[form.variant];
}

/* A conversion's .ftz is for its f32 side alone. */
INLINE Form flushing_only_f32(Form form, Type side) {
    form.flushes &= side == F32;
    return form;
}

INLINE uint64_t largest_of(Type type) {
    return low_bits(bits_of(type) - type_is_signed(type));
}

INLINE uint64_t smallest_of(Type type) {
    return type_is_signed(type) ? ~largest_of(type) : 0;
}

SCALAR(integer_to_integer) {
    a = type_extend(form.source, a);
    bool is_negative = type_is_signed(form.source) && (int64_t)a < 0;
    if (form.saturates && is_negative && (int64_t)a < (int64_t)smallest_of(form.type))
        return smallest_of(form.type);
    if (form.saturates && !is_negative && a > largest_of(form.type))
        return largest_of(form.type);
    return type_extend(form.type, a);
}

SCALAR(integer_to_float) {
    a = type_extend(form.source, a);
    bool is_signed = type_is_signed(form.source);
    if (form.type == F32)
        return f32_out(form, is_signed ? (float)(int64_t)a : (float)a);
    double whole = is_signed ? (double)(int64_t)a : (double)a;
    /* Bits that a double would round away must still break a narrower format's ties. */
    uint64_t sticky = (a & ~0xFFFULL) | (a & 0xFFF ? 0x800 : 0);
    if (form.type != F64 && fabs(whole) > 0x1p52)
        whole = is_signed ? (double)(int64_t)sticky : (double)sticky;
    return real_out(flushing_only_f32(form, form.type), whole);
}

SCALAR(float_to_integer) {
    double x = real_in(flushing_only_f32(form, form.source), form.source, a);
    if (isnan(x))
        return form.source == F64 || bits_of(form.type) == 64
                   ? type_extend(form.type, sign_bit(form.type))
                   : 0;
    x = round_to_integer(form.rounding, x);
    if (x >= ldexp(1, (int)bits_of(form.type) - type_is_signed(form.type)))
        return largest_of(form.type);
    if (x <= (double)(int64_t)smallest_of(form.type))
        return smallest_of(form.type);
    return x < 0 ? (uint64_t)(int64_t)x : (uint64_t)x;
}

/* From a double, a NaN keeps its sign and the top of its payload, and is made quiet. */
INLINE uint64_t narrowed_nan(Type type, uint64_t bits) {
    int fraction = type == F32 ? 23 : type == F16 ? 10 : 7;
    uint64_t exponent = (sign_bit(type) - 1) & ~low_bits(fraction - 1);
    return (bits >> 63 ? sign_bit(type) : 0) | exponent | (bits & low_bits(52)) >> (52 - fraction);
}

SCALAR(float_to_float) {
    bool only_moves = form.type == F32 && !form.is_integral && !form.flushes && !form.saturates;
    if (only_moves && (form.source == F32 || form.source == BF16))
        return form.source == F32 ? a : a << 16;
    /* A bf16 is the top of a float, so rounding to nearest even is an addition. */
    if (form.type == BF16 && form.source == F32 && form.rounding == TO_NEAREST && !form.flushes &&
        !form.saturates && !form.rectifies) {
        uint32_t bits = (uint32_t)a;
        return (bits & F32_NAN) > F32_EXPONENT ? F32_NAN >> 16
                                               : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16;
    }
    Form reading = flushing_only_f32(form, form.type == F16 ? F16 : form.source);
    double x = real_in(reading, form.source, a);
    if (isnan(x) && form.source == F64 && form.type != F64 && !form.saturates)
        return narrowed_nan(form.type, a);
    return real_out(flushing_only_f32(form, form.type),
                    form.is_integral ? round_to_integer(form.rounding, x) : x);
}

/* The first source makes the upper half. The form's type is that of a half. */
SCALAR(floats_to_pair) {
    return float_to_float(form, a, 0, 0, 0) << 16 | float_to_float(form, b, 0, 0, 0);
}
