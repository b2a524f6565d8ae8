/* Moves data between registers and a region, along with the record of what is unwritten. */
#include "machine/access.h"

#include "machine/operations.h"

#include <string.h>

INLINE uint64_t read_bits(const uint8_t *at, unsigned bytes) {
    uint64_t bits = 0;
    switch (bytes) {
    case 1:
        return *at;
    case 2:
        return memcpy(&bits, at, 2), bits;
    case 4:
        return memcpy(&bits, at, 4), bits;
    default:
        return memcpy(&bits, at, 8), bits;
    }
}

INLINE void write_bits(uint8_t *at, unsigned bytes, uint64_t bits) {
    if (bytes == 4)
        memcpy(at, &bits, 4);
    else if (bytes == 8)
        memcpy(at, &bits, 8);
    else if (bytes == 2)
        memcpy(at, &bits, 2);
    else
        *at = (uint8_t)bits;
}

/* Of the element at `start` within the access of each of `lanes`. */
static Unwritten state_of(Warp *warp, Region *region, const Access *access, Lanes lanes,
                          size_t start, unsigned bytes) {
    const Op *op = access->step.op;
    Unwritten state = {.origin = region->spoiled_by};
    bool is_origin = false;
    Lanes by_byte[8] = {0}, whole = 0; /* lanes that need no look at single bytes */
    FOR_EACH_LANE (lane, region->is_mapped ? 0 : lanes)
        whole |= (Lanes)(region_spoiled(region, access->offsets[lane] + start, bytes) ==
                         (1U << bytes) - 1)
                 << lane;
    FOR_EACH_LANE (lane, lanes & ~whole) {
        size_t offset = access->offsets[lane] + start;
        if (is_origin && !region->is_mapped &&
            region_unwritten(region, offset, bytes) == (1U << bytes) - 1) {
            whole |= 1U << lane;
            continue;
        }
        unsigned unwritten = 0, never_stored = 0;
        FOR_EACH_LANE (byte, region_unwritten(region, offset, bytes)) {
            if (region_is_written(region, offset + byte))
                continue;
            unwritten++;
            by_byte[byte] |= 1U << lane;
            never_stored += !region_is_spoiled(region, offset + byte);
        }
        if (!never_stored || is_origin)
            continue;
        is_origin = true;
        state.origin = op;
        NOTIFY(warp_observers(warp), on_origin,
               &(Origin){.thread = warp_thread(warp, lane),
                         .op = op,
                         .region = region,
                         .offset = (int64_t)offset,
                         .bytes = bytes,
                         .written_bytes = bytes - unwritten});
    }
    for (unsigned byte = 0; byte < bytes; byte++)
        by_byte[byte] |= whole;
    unwritten_set(&state, by_byte);
    return state;
}

INLINE bool reads_unwritten(const Region *region, const Access *access) {
    uint32_t any = 0;
    FOR_EACH_LANE (lane, region->unwritten_bytes ? access->step.lanes : 0)
        any |= region_unwritten(region, access->offsets[lane], access->bytes);
    return any;
}

/* A whole warp's elements of `type`, which each caller makes a constant. */
INLINE void gather(Value *restrict result, Type type, const uint8_t *restrict data,
                   const uint64_t *restrict offsets) {
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < LANES; lane++)
        value_set(result, type == U64, lane, read_bits(data + offsets[lane], type_bytes(type)));
}

INLINE void scatter(uint8_t *data, const uint64_t *restrict offsets, Type type,
                    const Value *restrict source) {
#pragma GCC unroll 32
    for (unsigned lane = 0; lane < LANES; lane++)
        write_bits(data + offsets[lane], type_bytes(type), value_get(source, type == U64, lane));
}

INLINE void load(Warp *warp, const Frame *frame, Region *region, const Access *access) {
    const Op *op = access->step.op;
    Lanes lanes = access->step.lanes;
    unsigned bytes = type_bytes(op->form.type);
    bool is_unwritten = reads_unwritten(region, access);
    for (unsigned i = 0; i < op->result_count; i++) {
        Value *result = frame_value(frame, op->results[i]);
        const uint8_t *data = region->data + i * bytes;
        bool is_wide = op->results[i].is_wide;
        if (lanes == ALL_LANES && bytes == 4 && !is_wide)
            gather(result, U32, data, access->offsets);
        else if (lanes == ALL_LANES && bytes == 8 && is_wide)
            gather(result, U64, data, access->offsets);
        else if (lanes == ALL_LANES && bytes == 2 && !is_wide && op->form.type != S16)
            gather(result, U16, data, access->offsets);
        else
            FOR_EACH_LANE (lane, lanes)
                value_set(
                    result, is_wide, lane,
                    type_extend(op->form.type, read_bits(data + access->offsets[lane], bytes)));
        value_clear_marks(result, lanes);
        if (is_unwritten)
            value_mark(result, lanes,
                       unwritten_as(op->form.type,
                                    state_of(warp, region, access, lanes, i * bytes, bytes)));
    }
}

/* For bytes that count as written until now. A sum that wrapped keeps its bits. */
static void spoil(Warp *warp, Region *region, const Access *access, size_t start, unsigned bytes,
                  Unwritten state) {
    Access spoiling = *access;
    bool has_wrapped = state.origin && state.origin->kind == OP_CHECK;
    Lanes whole = region->is_mapped ? 0 : access->step.lanes;
    for (unsigned byte = 0; byte < bytes; byte++)
        whole &= unwritten_lanes(&state, byte);
    Lanes continuing = bytes == access->bytes ? access_continuing(access) & whole & whole << 1 : 0;
    FOR_EACH_LANE (lane, whole & ~continuing)
        region_spoil(region, access->offsets[lane] + start,
                     (size_t)run_length(continuing, lane) * bytes, state.origin);
    spoiling.step.lanes = whole;
    for (unsigned byte = 0; byte < bytes; byte++) {
        Lanes lanes = unwritten_lanes(&state, byte) & access->step.lanes & ~whole;
        spoiling.step.lanes |= lanes;
        FOR_EACH_LANE (lane, lanes) {
            size_t offset = access->offsets[lane] + start + byte;
            region_spoil(region, offset, 1, state.origin);
            if (region->is_mapped && !has_wrapped)
                poison_fill(region->data + offset, offset, 1);
        }
    }
    if (spoiling.step.lanes)
        NOTIFY(warp_observers(warp), on_unwritten_store, &spoiling, state.origin, !state.is_used);
}

INLINE void store(Warp *warp, const Frame *frame, Region *region, const Access *access) {
    const Op *op = access->step.op;
    Lanes lanes = access->step.lanes;
    unsigned bytes = type_bytes(op->form.type);
    if (region->unwritten_bytes) {
        Lanes continuing = access_continuing(access);
        FOR_EACH_LANE (start, lanes & ~continuing)
            region_mark_written(region, access->offsets[start],
                                (size_t)run_length(continuing, start) * access->bytes);
    }
    for (unsigned i = 1, start = 0; i < op->source_count; i++, start += bytes) {
        const Value *source = frame_value(frame, op->sources[i]);
        bool is_wide = op->sources[i].is_wide;
        uint8_t *data = region->data + start;
        if (lanes == ALL_LANES && bytes == 4 && !is_wide)
            scatter(data, access->offsets, U32, source);
        else if (lanes == ALL_LANES && bytes == 8 && is_wide)
            scatter(data, access->offsets, U64, source);
        else if (lanes == ALL_LANES && bytes == 2 && !is_wide)
            scatter(data, access->offsets, U16, source);
        else
            FOR_EACH_LANE (lane, lanes)
                write_bits(data + access->offsets[lane], bytes, value_get(source, is_wide, lane));
        if (source->unwritten.lanes & lanes)
            spoil(warp, region, access, start, bytes, source->unwritten);
    }
}

/* Lanes take their turns in order. True if the memory changed. */
static bool update(Warp *warp, const Frame *frame, Region *region, const Access *access) {
    Op op = *access->step.op;
    op.form.flushes = op.form.type == F32 && region->space != SHARED;
    const Value *b = frame_value(frame, op.sources[1]), *c = frame_value(frame, op.sources[2]);
    Value *result = op.result_count ? frame_value(frame, op.results[0]) : NULL;
    unsigned bytes = access->bytes;
    bool has_changed = false;
    FOR_EACH_LANE (lane, access->step.lanes) {
        size_t offset = access->offsets[lane];
        Lanes own = 1U << lane;
        Unwritten before = {0}, after = (c->unwritten.lanes & own ? c : b)->unwritten;
        if (region->unwritten_bytes && region_unwritten(region, offset, bytes)) {
            before = state_of(warp, region, access, own, 0, bytes);
            region_mark_written(region, offset, bytes);
        }
        uint64_t old = read_bits(region->data + offset, bytes);
        write_bits(region->data + offset, bytes,
                   operation_apply(&op, old, value_get(b, op.sources[1].is_wide, lane),
                                   value_get(c, op.sources[2].is_wide, lane), 0));
        if (!op.is_copy && (before.lanes | (after.lanes & own)))
            after = (Unwritten){own, UINT8_MAX, (before.lanes ? before : after).origin, true};
        if ((after.lanes &= own))
            spoil(warp, region, access, 0, bytes, after);
        has_changed |= read_bits(region->data + offset, bytes) != old;
        if (result) {
            value_set(result, op.results[0].is_wide, lane, old);
            value_mark(result, own, before);
        }
    }
    return has_changed;
}

VECTORISED void transfer(Warp *warp, const Frame *frame, Region *region, const Access *access) {
    const Op *op = access->step.op;
    Machine *machine = warp->block->machine;
    bool has_changed = op->kind == OP_STORE;
    if (op->kind == OP_LOAD)
        load(warp, frame, region, access);
    else if (op->kind == OP_STORE)
        store(warp, frame, region, access);
    else
        has_changed = update(warp, frame, region, access);
    if (op->semantics.is_strong) {
        unsigned lane = first_lane(access->step.lanes);
        warp->has_polled |= !has_changed;
        warp->look = has_changed ? NULL : op;
        warp->looked_at = region->base + access->offsets[lane];
        if (!has_changed)
            machine->latest_poll = (Wait){op, warp_thread(warp, lane), machine->turns};
    }
    if (has_changed)
        note_change(warp, region);
}
