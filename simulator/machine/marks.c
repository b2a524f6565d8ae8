/* What an operation's result inherits from its sources: unwritten bytes and provenance. It also
 * notices where a NaN or an infinity begins. */
#include "machine/operations.h"

#include "machine/floats.h"

static uint64_t mask_of(const Value *value, unsigned lane) {
    uint64_t mask = 0;
    FOR_EACH_LANE (byte, value->unwritten.lanes >> lane & 1 ? value->unwritten.bytes : 0)
        mask |= (unwritten_lanes(&value->unwritten, byte) >> lane & 1) * 0xFFULL << 8 * byte;
    return mask;
}

/* The result's unwritten bits, from those of the sources. A compiler computes both sides of a
 * choice, and copies a struct's padding with its members, so only bits that can matter count. */
static uint64_t unwritten_bits(const Op *op, const uint64_t bits[4], const uint64_t masks[4]) {
    switch (op->flow) {
    case FLOW_CHOICE:
        return masks[2] ? UINT64_MAX : masks[!(uint32_t)bits[2]];
    case FLOW_AND:
        return (masks[0] & (masks[1] | bits[1])) | (masks[1] & bits[0]);
    case FLOW_OR:
        return (masks[0] & (masks[1] | ~bits[1])) | (masks[1] & ~bits[0]);
    default: {
        /* The operation moves the masks just as it moves the data. */
        uint64_t given[4];
        for (unsigned i = 0; i < 4; i++) {
            bool is_data = i <= (unsigned)(op->flow - FLOW_MOVES_1);
            if (!is_data && masks[i])
                return UINT64_MAX;
            given[i] = is_data ? masks[i] : bits[i];
        }
        return op->scalar(op->form, given[0], given[1], given[2], given[3]);
    }
    }
}

/* The lanes in which a factor is a written zero, so that the product is known. */
INLINE Lanes lanes_of_zero(const Op *op, const Value *factor, bool is_wide) {
    uint64_t width = low_bits(bits_of(op->form.type));
    Lanes zeros = 0;
    for (unsigned lane = 0; lane < LANES; lane++)
        zeros |= -(Lanes) !(value_get(factor, is_wide, lane) & width) & LANE_BITS[lane];
    return zeros & ~factor->unwritten.lanes;
}

/* Whether each of these bytes is unwritten in every lane that has any. */
INLINE bool is_spared_nowhere(const Unwritten *state, uint8_t bytes) {
    Lanes spared = 0;
    FOR_EACH_LANE (byte, bytes)
        spared |= state->spared[byte];
    return (state->bytes & bytes) == bytes && !(spared & state->lanes);
}

/* For an op whose result depends on each lane's values. */
static void follow_bits(Unwritten *state, const Op *op, const Value *const sources[4],
                        Lanes touched, uint64_t width) {
    Lanes by_byte[8] = {0};
    FOR_EACH_LANE (lane, touched) {
        uint64_t bits[4], masks[4];
        for (int i = 0; i < 4; i++) {
            bits[i] = value_get(sources[i], op->sources[i].is_wide, lane);
            masks[i] = mask_of(sources[i], lane);
        }
        uint64_t mask = unwritten_bits(op, bits, masks) & width;
        state->is_used |= op->flow == FLOW_CHOICE && masks[2];
        for (unsigned byte = 0; mask; byte++, mask >>= 8) {
            bool is_partial = (uint8_t)mask != 0 && (uint8_t)mask != UINT8_MAX;
            if (is_partial && op->sets_bit_field)
                continue;
            by_byte[byte] |= (Lanes)((uint8_t)mask != 0) << lane;
            state->is_used |= is_partial;
        }
    }
    unwritten_set(state, by_byte);
}

VECTORISED void operation_unwritten(Unwritten *state, const Op *op, const Value *const sources[4],
                                    Lanes lanes) {
    Lanes touched = 0;
    for (int i = 0; i < 4; i++)
        touched |= sources[i]->unwritten.lanes & lanes;
    unsigned bytes = op->results[0].is_wide     ? 8
                     : op->flow == FLOW_MOVES_4 ? 4
                                                : type_bytes(op->form.type);
    uint8_t all_bytes = (uint8_t)((1U << bytes) - 1);
    for (int i = 0; op->flow == FLOW_PRODUCT && i < 2; i++)
        if (touched & ~sources[i]->unwritten.lanes)
            touched &= ~lanes_of_zero(op, sources[i], op->sources[i].is_wide);
    const Unwritten *first = &sources[0]->unwritten;
    *state = (Unwritten){.is_used = op->flow <= FLOW_PRODUCT || op->sets_variable};
    if (op->flow <= FLOW_PRODUCT) {
        state->lanes = touched;
        state->bytes = op->flow == FLOW_MIXES ? UINT8_MAX : all_bytes;
    } else if (op->is_copy && op->form.type != PRED && is_spared_nowhere(first, all_bytes)) {
        state->lanes = touched;
        state->bytes = all_bytes;
    } else {
        follow_bits(state, op, sources, touched, op->form.type == PRED ? 1 : low_bits(8 * bytes));
    }
    for (int i = 4; i-- > 0;) {
        if (sources[i]->unwritten.lanes & state->lanes) {
            state->origin = sources[i]->unwritten.origin;
            state->is_used |= sources[i]->unwritten.is_used;
        }
    }
}

Provenance operation_provenance(const Op *op, const Value *const sources[4], Lanes lanes) {
    Provenance a = sources[0]->provenance, b = sources[1]->provenance;
    Lanes of_a = 0, of_b = 0;
    if (op->keeps_provenance && op->source_count == 3)
        return sources[2]->provenance; /* of a mad */
    if (op->flow == FLOW_CHOICE) {
        of_b = value_lanes_equal(sources[2], false, lanes, 0);
        of_a = ~of_b;
    } else if (op->keeps_provenance) {
        of_a = ~b.lanes, of_b = ~a.lanes;
    }
    a.lanes &= of_a & lanes;
    provenance_set(&a, of_b & b.lanes & lanes, b);
    return a;
}

enum { FINITE, INFINITE, NOT_A_NUMBER };

static int class_of(Type type, uint64_t bits) {
    if (type == F16X2 || type == BF16X2) {
        int low = class_of(type - 2, (uint16_t)bits),
            high = class_of(type - 2, (uint16_t)(bits >> 16));
        return low > high ? low : high;
    }
    double value = type_is_float(type) ? real_in((Form){0}, type, bits) : 0;
    return isnan(value) ? NOT_A_NUMBER : isinf(value) ? INFINITE : FINITE;
}

Lanes operation_non_finite(const Op *op, const Value *result, const Value *const sources[4],
                           Lanes lanes, Lanes *nans) {
    Type source = op->form.source ? op->form.source : op->form.type;
    Lanes made = *nans = 0;
    FOR_EACH_LANE (lane, lanes & ~result->unwritten.lanes) {
        int own = class_of(op->form.type, value_get(result, op->results[0].is_wide, lane));
        bool is_new = own != FINITE;
        for (unsigned i = 0; is_new && i < op->source_count; i++)
            is_new = class_of(source, value_get(sources[i], op->sources[i].is_wide, lane)) < own;
        made |= (Lanes)is_new << lane;
        *nans |= (Lanes)(is_new && own == NOT_A_NUMBER) << lane;
    }
    return made;
}
