/* A register of a warp. */
#pragma once

#include "ptx/debug.h"

#include <stdbool.h>
#include <stdint.h>

/* For a function that loops over lanes: it is built for the usual vector units as well. */
#if defined(__x86_64__) && __GNUC__ >= 12
#define VECTORISED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define VECTORISED
#endif
#define INLINE static inline __attribute__((always_inline))

enum { LANES = 32 };

typedef uint32_t Lanes;
#define ALL_LANES UINT32_MAX

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `lane`
#define FOR_EACH_LANE(lane, lanes)                                                                 \
    for (Lanes lane##_left = (lanes), lane; lane##_left && (lane = first_lane(lane##_left), true); \
         lane##_left &= lane##_left - 1)
// NOLINTEND(bugprone-macro-parentheses)

static inline unsigned first_lane(Lanes lanes) {
    return (unsigned)__builtin_ctz(lanes);
}

typedef struct Op Op;

/* Where a value comes from something that was never written. */
typedef struct {
    Lanes lanes;
    uint8_t bytes;    /* which of them, so that a struct's padding spoils no member in a copy */
    const Op *origin; /* the read, or NULL for a register that was never set */
    bool is_used;     /* it has been through arithmetic or a scalar variable, so is no mere copy */
    Lanes spared[8];  /* for each of those bytes, lanes in which it is written all the same */
} Unwritten;

static inline Lanes unwritten_lanes(const Unwritten *state, unsigned byte) {
    return state->bytes >> byte & 1 ? state->lanes & ~state->spared[byte] : 0;
}

/* Sets all but the origin and is_used, from the lanes in which each byte is unwritten. */
static inline void unwritten_set(Unwritten *state, const Lanes by_byte[8]) {
    state->lanes = state->bytes = 0;
    for (unsigned byte = 0; byte < 8; byte++) {
        state->lanes |= by_byte[byte];
        state->bytes |= (by_byte[byte] != 0) << byte;
        state->spared[byte] = ~by_byte[byte];
    }
}

/* The state of a `type` once it is extended to fill a register. */
static inline Unwritten unwritten_as(Type type, Unwritten state) {
    unsigned bytes = type_bytes(type);
    for (unsigned byte = bytes; type_is_signed(type) && state.bytes >> (bytes - 1) && byte < 8;
         byte++) {
        state.bytes |= 1U << byte;
        state.spared[byte] = state.spared[bytes - 1];
    }
    return state;
}

/* The local variable that a pointer was made from, in the lanes where that is known. */
typedef struct {
    Lanes lanes;
    uint32_t start; /* in local memory */
    const SourceVariable *variable;
} Provenance;

/* It holds one variable, so lanes that point into another become unknown. */
static inline void provenance_set(Provenance *own, Lanes lanes, Provenance given) {
    Lanes kept = own->lanes & ~lanes;
    if (!(given.lanes &= lanes)) {
        own->lanes = kept;
        return;
    }
    given.lanes |= own->start == given.start && own->variable == given.variable ? kept : 0;
    *own = given;
}

enum { GROUP_LANES = 8 };

/* How a register's addresses lie within every group of lanes. Unrolled code uses one many times. */
typedef struct {
    bool is_known; /* until the register is set again */
    bool is_even;
    uint64_t stride;
    uint64_t lowest, highest, differences; /* of the groups' first addresses; the last is ORed */
    /* The shared variable that a whole warp last read through it, or NULL, and the difference
     * between an address and its offset there. */
    const struct Region *shared;
    uint64_t shift;
} Spacing;

/* A register of up to 32 bits uses `narrow`. The bits above its own width mean nothing. */
typedef struct __attribute__((aligned(64))) {
    union {
        uint32_t narrow[LANES];
        uint64_t wide[LANES];
    };
    Provenance provenance;
    Unwritten unwritten;
    Spacing spacing;
} Value;

static inline uint64_t value_get(const Value *value, bool is_wide, unsigned lane) {
    return is_wide ? value->wide[lane] : value->narrow[lane];
}

static inline void value_set(Value *value, bool is_wide, unsigned lane, uint64_t bits) {
    if (is_wide)
        value->wide[lane] = bits;
    else
        value->narrow[lane] = (uint32_t)bits;
}

/* For whatever sets `lanes` of the value. They become written, with no provenance. */
INLINE void value_clear_marks(Value *value, Lanes lanes) {
    value->unwritten.lanes &= ~lanes;
    value->provenance.lanes &= ~lanes;
    value->spacing.is_known = false;
}

/* Sets every lane, as written. */
INLINE void value_fill(Value *value, bool is_wide, uint64_t bits) {
    if (is_wide)
        for (unsigned lane = 0; lane < LANES; lane++)
            value->wide[lane] = bits;
    else
        for (unsigned lane = 0; lane < LANES; lane++)
            value->narrow[lane] = (uint32_t)bits;
    value_clear_marks(value, ALL_LANES);
}

/* A table, because the simplest vector units cannot shift each lane by its own count. */
#define FOUR_BITS(from) 1U << (from), 2U << (from), 4U << (from), 8U << (from)
static const Lanes LANE_BITS[LANES] = {FOUR_BITS(0),  FOUR_BITS(4),  FOUR_BITS(8),  FOUR_BITS(12),
                                       FOUR_BITS(16), FOUR_BITS(20), FOUR_BITS(24), FOUR_BITS(28)};

INLINE void blend_words(uint32_t *into, const uint32_t *from, Lanes lanes) {
    if (lanes == ALL_LANES) {
#pragma GCC ivdep
        for (unsigned i = 0; i < LANES; i++)
            into[i] = from[i];
        return;
    }
#pragma GCC ivdep
    for (unsigned i = 0; i < LANES; i++)
        into[i] ^= (into[i] ^ from[i]) & -(uint32_t)((lanes & LANE_BITS[i]) != 0);
}

INLINE void value_blend(Value *into, const Value *from, bool is_wide, Lanes lanes) {
    if (!is_wide) {
        blend_words(into->narrow, from->narrow, lanes);
        return;
    }
#pragma GCC ivdep
    for (unsigned i = 0; i < LANES; i++)
        into->wide[i] ^= (into->wide[i] ^ from->wide[i]) & -(uint64_t)((lanes & LANE_BITS[i]) != 0);
}

static inline Lanes value_lanes_equal(const Value *value, bool is_wide, Lanes among,
                                      uint64_t bits) {
    Lanes lanes = 0;
    FOR_EACH_LANE (lane, among)
        lanes |= (Lanes)(value_get(value, is_wide, lane) == bits) << lane;
    return lanes;
}

/* Gives `lanes` of the value the state that they have in `state`, and no provenance. */
static inline void value_mark(Value *value, Lanes lanes, Unwritten state) {
    value_clear_marks(value, lanes);
    if (__builtin_expect(!(state.lanes & lanes), 1))
        return;
    Lanes by_byte[8];
    for (unsigned byte = 0; byte < 8; byte++)
        by_byte[byte] =
            unwritten_lanes(&value->unwritten, byte) | (unwritten_lanes(&state, byte) & lanes);
    unwritten_set(&value->unwritten, by_byte);
    value->unwritten.origin = state.origin;
    value->unwritten.is_used = state.is_used;
}
