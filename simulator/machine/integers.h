/* What the integer and bitwise instructions compute. */
#pragma once

#include "machine/form.h"

INLINE unsigned bits_of(Type type) {
    return 8 * type_bytes(type);
}

INLINE uint64_t low_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : (1ULL << count) - 1;
}

INLINE bool is_less(Type type, uint64_t a, uint64_t b) {
    if (type == S32)
        return (int32_t)a < (int32_t)b;
    a = type_extend(type, a), b = type_extend(type, b);
    return type_is_signed(type) ? (int64_t)a < (int64_t)b : a < b;
}

INLINE uint64_t clamp_to_s32(int64_t value) {
    return value < INT32_MIN ? INT32_MIN : value > INT32_MAX ? INT32_MAX : value;
}

SCALAR(move) {
    return a;
}

SCALAR(choose) {
    return (uint32_t)c ? a : b;
}

SCALAR(integer_add) {
    return form.saturates ? clamp_to_s32((int64_t)(int32_t)a + (int32_t)b) : a + b;
}

SCALAR(integer_sub) {
    return form.saturates ? clamp_to_s32((int64_t)(int32_t)a - (int32_t)b) : a - b;
}

/* With the carry or borrow in c. Variant 1 gives the new carry instead of the sum. */
SCALAR(add_carrying) {
    uint64_t mask = low_bits(bits_of(form.type));
    unsigned __int128 sum = (unsigned __int128)(a & mask) + (b & mask) + c;
    return (uint64_t)(form.variant ? sum >> bits_of(form.type) : sum);
}

SCALAR(sub_borrowing) {
    uint64_t mask = low_bits(bits_of(form.type));
    return form.variant ? (a & mask) < (unsigned __int128)(b & mask) + c : a - b - c;
}

SCALAR(integer_mul) {
    if (form.variant == LOW_HALF)
        return a * b;
    a = type_extend(form.type, a), b = type_extend(form.type, b);
    if (type_bytes(form.type) < 8)
        return form.variant == HIGH_HALF ? a * b >> bits_of(form.type) : a * b;
    return form.type == S64 ? (uint64_t)((__int128)(int64_t)a * (int64_t)b >> 64)
                            : (uint64_t)((unsigned __int128)a * b >> 64);
}

SCALAR(integer_mad) {
    return integer_add(form, integer_mul(form, a, b, 0, 0), c, 0, 0);
}

SCALAR(mul24) {
    int64_t x = (int64_t)(a << 40), y = (int64_t)(b << 40);
    int64_t product =
        form.type == S32 ? (x >> 40) * (y >> 40) : (int64_t)((a & 0xFFFFFF) * (b & 0xFFFFFF));
    return (uint64_t)(form.variant == HIGH_HALF ? product >> 16 : product);
}

SCALAR(mad24) {
    return integer_add(form, mul24(form, a, b, 0, 0), c, 0, 0);
}

SCALAR(sum_of_difference) {
    return c + (is_less(form.type, a, b) ? b - a : a - b);
}

/* PTX leaves a division by zero to the card. These give what an H100 does. */
SCALAR(integer_div) {
    a = type_extend(form.type, a), b = type_extend(form.type, b);
    if (b == 0)
        return UINT64_MAX;
    if (!type_is_signed(form.type))
        return a / b;
    return b == UINT64_MAX ? -a : (uint64_t)((int64_t)a / (int64_t)b);
}

SCALAR(integer_rem) {
    return type_extend(form.type, b) ? a - b * integer_div(form, a, b, 0, 0) : UINT64_MAX;
}

SCALAR(integer_neg) {
    return -a;
}

SCALAR(integer_abs) {
    return is_less(form.type, a, 0) ? -a : a;
}

SCALAR(integer_min) {
    return is_less(form.type, a, b) ? a : b;
}

SCALAR(integer_max) {
    return is_less(form.type, a, b) ? b : a;
}

SCALAR(integer_compare) {
    bool less = is_less(form.type, a, b), greater = is_less(form.type, b, a);
    switch (form.variant) {
    case EQ:
        return type_extend(form.type, a ^ b) == 0;
    case NE:
        return type_extend(form.type, a ^ b) != 0;
    case LT:
    case LO:
        return less;
    case LE:
    case LS:
        return !greater;
    case GT:
    case HI:
        return greater;
    default:
        return !less;
    }
}

SCALAR(dot_of_bytes) {
    for (int shift = 0; shift < 32; shift += 8)
        c += type_extend(form.type == S32 ? S8 : U8, a >> shift) *
             type_extend(form.source == S32 ? S8 : U8, b >> shift);
    return c;
}

SCALAR(bit_and) {
    return a & b;
}

SCALAR(bit_or) {
    return a | b;
}

SCALAR(bit_xor) {
    return a ^ b;
}

SCALAR(bit_not) {
    return form.type == PRED ? a ^ 1 : ~a;
}

SCALAR(is_zero) {
    return type_extend(form.type, a) == 0;
}

/* d is a truth table. */
SCALAR(look_up_bits) {
    uint64_t result = 0;
    for (int row = 0; row < 8; row++)
        if (d >> row & 1)
            result |= (row & 4 ? a : ~a) & (row & 2 ? b : ~b) & (row & 1 ? c : ~c);
    return result;
}

SCALAR(shift_left) {
    uint32_t count = (uint32_t)b;
    if (type_bytes(form.type) < 8)
        return count < 32 ? (uint32_t)a << (count & 31) : 0;
    return count < 64 ? a << (count & 63) : 0;
}

SCALAR(shift_right) {
    uint32_t count = (uint32_t)b;
    a = type_extend(form.type, a);
    if (form.type == S32)
        return (uint32_t)((int32_t)a >> (count < 31 ? count : 31));
    if (type_is_signed(form.type))
        return (uint64_t)((int64_t)a >> (count < 63 ? count : 63));
    return count < 64 ? a >> (count & 63) : 0;
}

/* The variant's bits are .r and .clamp. */
SCALAR(funnel_shift) {
    unsigned count = form.variant & 2 ? ((uint32_t)c < 32 ? (uint32_t)c : 32) : c & 31;
    uint64_t both = b << 32 | (uint32_t)a;
    return form.variant & 1 ? both >> count : both << count >> 32;
}

SCALAR(permute_bytes) {
    uint64_t both = b << 32 | (uint32_t)a, result = 0;
    for (int byte = 0; byte < 4; byte++, c >>= 4) {
        int8_t chosen = (int8_t)(both >> (c & 7) * 8);
        result |= (uint64_t)(uint8_t)(c & 8 ? chosen >> 7 : chosen) << byte * 8;
    }
    return result;
}

SCALAR(count_ones) {
    return (uint64_t)__builtin_popcountll(type_extend(form.type, a));
}

SCALAR(count_leading_zeros) {
    a = type_extend(form.type, a);
    return a ? __builtin_clzll(a) - (64 - bits_of(form.type)) : bits_of(form.type);
}

/* Variant 1 is .shiftamt. */
SCALAR(find_top_bit) {
    a = type_extend(form.type, is_less(form.type, a, 0) ? ~a : a);
    unsigned top = a ? 63U - __builtin_clzll(a) : UINT32_MAX;
    return a && form.variant ? bits_of(form.type) - 1 - top : top;
}

SCALAR(reverse_bits) {
    uint64_t result = 0;
    for (unsigned bit = 0; bit < bits_of(form.type); bit++)
        result = result << 1 | (a >> bit & 1);
    return result;
}

SCALAR(extract_field) {
    unsigned start = b & 0xFF, length = c & 0xFF;
    uint64_t field = shift_right(form, a, start, 0, 0) & low_bits(length);
    bool is_negative = type_is_signed(form.type) && length && length < 64 && field >> (length - 1);
    return is_negative ? field | ~low_bits(length) : field;
}

SCALAR(insert_field) {
    unsigned start = c & 0xFF, length = d & 0xFF;
    uint64_t mask = start < 64 ? low_bits(length) << start : 0;
    return (b & ~mask) | (a << (start & 63) & mask);
}

/* `b` ones from bit `a` on. Variant 0 clamps both to 32, and variant 1 wraps them. */
SCALAR(make_mask) {
    uint32_t start = form.variant ? a % 32 : (uint32_t)a,
             length = form.variant ? b % 32 : (uint32_t)b;
    return start < 32 ? (uint32_t)(low_bits(length < 32 ? length : 32) << start) : 0;
}

/* vabsdiff2 and vabsdiff4, on halves or bytes. With .add it gives c plus their sum. */
SCALAR(differences_of_parts) {
    Type part = (type_is_signed(form.source) ? S8 : U8) + !!(form.variant & VIDEO_OF_HALVES);
    uint32_t sum = (uint32_t)c, merged = 0;
    for (unsigned shift = 0; shift < 32; shift += bits_of(part)) {
        int32_t difference =
            (int32_t)type_extend(part, a >> shift) - (int32_t)type_extend(part, b >> shift);
        uint32_t size = (uint32_t)(difference < 0 ? -difference : difference);
        sum += size;
        merged |= size << shift;
    }
    return form.variant & VIDEO_ADDS ? sum : merged;
}

/* Of the parts' type. The variant is how many there are, or for unpack which is wanted. */
SCALAR(pack) {
    unsigned bits = bits_of(form.type);
    uint64_t low = type_extend(form.type, a) | type_extend(form.type, b) << bits;
    return form.variant == 2 ? low : low | (type_extend(form.type, c) | d << bits) << 2 * bits;
}

SCALAR(unpack) {
    return a >> form.variant * bits_of(form.type);
}

/* These three take an atomic's old value in a. */
SCALAR(exchange) {
    return b;
}

SCALAR(compare_and_swap) {
    return type_extend(form.type, a ^ b) == 0 ? c : a;
}

/* Variant 1 counts down. */
SCALAR(count_round) {
    uint32_t old = (uint32_t)a, top = (uint32_t)b;
    if (form.variant)
        return old == 0 || old > top ? top : old - 1;
    return old >= top ? 0 : old + 1;
}
