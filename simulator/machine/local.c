/* Each thread's own memory. An access to one offset is an operation on whole rows. */
#include "machine/warp.h"

#include <harness/case_file.h>

enum { ROW_BYTES = 4 };

// NOLINTNEXTLINE(bugprone-macro-parentheses): it declares `lane`
#define FOR_ALL_LANES(lane) _Pragma("GCC ivdep") for (unsigned lane = 0; (lane) < LANES; (lane)++)

INLINE LocalRow *row_at(const Warp *warp, size_t offset) {
    return &warp->local.items[offset / ROW_BYTES];
}

INLINE Lanes *written_at(const Warp *warp, size_t offset) {
    return &row_at(warp, offset)->written[offset % ROW_BYTES];
}

void local_begin_frame(Warp *warp, const Frame *frame) {
    size_t end = frame->base + frame->routine->frame_bytes;
    LIST_RESERVE(warp->local, end / ROW_BYTES);
    for (LocalRow *row = row_at(warp, frame->base); row < row_at(warp, end); row++) {
        for (int byte = 0; byte < ROW_BYTES; byte++)
            row->written[byte] &= ~frame->lanes;
        row->spoiled &= ~frame->lanes;
        row->provenance.lanes &= ~frame->lanes;
    }
}

uint64_t local_bits(const Warp *warp, unsigned lane, size_t offset, unsigned bytes) {
    uint64_t bits = 0;
    for (size_t at = offset + bytes; at-- > offset;)
        bits = bits << 8 | (uint8_t)(row_at(warp, at)->words[lane] >> at % ROW_BYTES * 8);
    return bits;
}

static void set_bits(Warp *warp, unsigned lane, size_t offset, unsigned bytes, uint64_t bits) {
    for (size_t at = offset; at < offset + bytes; at++, bits >>= 8) {
        uint32_t *word = &row_at(warp, at)->words[lane], shift = at % ROW_BYTES * 8;
        *word = (*word & ~(0xFFU << shift)) | (uint32_t)(uint8_t)bits << shift;
    }
}

INLINE bool is_written(const Warp *warp, Lanes lanes, size_t offset, unsigned bytes) {
    Lanes whole = ALL_LANES;
    for (unsigned byte = 0; byte < bytes; byte++)
        whole &= *written_at(warp, offset + byte);
    return !(lanes & ~whole);
}

/* Bytes that nothing has stored to get poison, so that what an earlier call left cannot show. */
Unwritten local_state(Warp *warp, const Op *reader, const Frame *frame, Lanes lanes, size_t offset,
                      unsigned bytes) {
    Unwritten state = {0};
    Lanes never_stored = 0, by_byte[8] = {0};
    for (unsigned byte = 0; byte < bytes; byte++) {
        const LocalRow *row = row_at(warp, offset + byte);
        Lanes unwritten = lanes & ~*written_at(warp, offset + byte);
        by_byte[byte] = unwritten;
        never_stored |= unwritten & ~row->spoiled;
        if (unwritten & row->spoiled)
            state.origin = row->spoiled_by, state.is_used |= row->is_used;
        FOR_EACH_LANE (lane, unwritten & ~row->spoiled)
            set_bits(warp, lane, offset + byte, 1, UNWRITTEN_WORD >> (offset + byte) % 4 * 8);
    }
    unwritten_set(&state, by_byte);
    if (!state.lanes || (state.is_used && !never_stored))
        return state;
    while (frame->base > offset)
        frame = frame->caller;
    size_t start = 0;
    const SourceVariable *variable = program_local_at(
        warp->block->machine->launch->program, frame->function, offset - frame->base, &start);
    state.is_used |= variable && variable->is_scalar && variable->bytes == bytes;
    if (!never_stored)
        return state;
    unsigned lane = first_lane(never_stored);
    Origin origin = {.thread = warp_thread(warp, lane),
                     .op = state.origin = reader,
                     .local = variable,
                     .offset = variable ? (int64_t)(offset - frame->base - start) : 0,
                     .bytes = bytes};
    for (unsigned byte = 0; byte < bytes; byte++)
        origin.written_bytes += *written_at(warp, offset + byte) >> lane & 1;
    NOTIFY(warp_observers(warp), on_origin, &origin);
    return state;
}

static __attribute__((noinline)) void mark_loaded(Warp *warp, const Op *op, const Frame *frame,
                                                  Lanes lanes, size_t offset, unsigned bytes,
                                                  Value *result) {
    const LocalRow *row = row_at(warp, offset);
    bool is_one_value = bytes == ROW_BYTES && offset % ROW_BYTES == 0 && op->form.type != S32 &&
                        lanes == ALL_LANES && row->spoiled == ALL_LANES && row->is_used &&
                        !(row->written[0] | row->written[1] | row->written[2] | row->written[3]);
    if (is_one_value) /* which a call has passed on, as is usual */
        result->unwritten = (Unwritten){ALL_LANES, (1U << ROW_BYTES) - 1, row->spoiled_by, true};
    else
        value_mark(result, lanes,
                   unwritten_as(op->form.type, local_state(warp, op, frame, lanes, offset, bytes)));
}

INLINE void load_one(Warp *warp, const Op *op, const Frame *frame, Lanes lanes, size_t offset,
                     unsigned bytes, Place place) {
    Type type = op->form.type;
    Value *result = frame_value(frame, place);
    const LocalRow *row = row_at(warp, offset);
    value_clear_marks(result, lanes);
    if (!is_written(warp, lanes, offset, bytes))
        mark_loaded(warp, op, frame, lanes, offset, bytes, result);
    if (bytes == 8 && row->provenance.lanes & lanes)
        provenance_set(&result->provenance, lanes, row->provenance);
    bool is_in_row = bytes < ROW_BYTES && offset % bytes == 0 && !place.is_wide;
    if (!is_in_row && (bytes < ROW_BYTES || offset % ROW_BYTES || (bytes == 8 && !place.is_wide))) {
        FOR_EACH_LANE (lane, lanes)
            value_set(result, place.is_wide, lane,
                      type_extend(type, local_bits(warp, lane, offset, bytes)));
        return;
    }
    Value spare, *into = lanes == frame->lanes ? result : &spare;
    uint64_t sign = type == S32 ? 1U << 31 : 0;
    uint32_t top = 1U << (8 * bytes - 1) % 32, small_sign = type_is_signed(type) ? top : 0;
    if (is_in_row)
        FOR_ALL_LANES (lane)
            into->narrow[lane] =
                ((row->words[lane] >> offset % ROW_BYTES * 8 & (2 * top - 1)) ^ small_sign) -
                small_sign;
    else if (bytes == 8)
        FOR_ALL_LANES (lane)
            into->wide[lane] = (uint64_t)row[1].words[lane] << 32 | row->words[lane];
    else if (place.is_wide)
        FOR_ALL_LANES (lane)
            into->wide[lane] = (row->words[lane] ^ sign) - sign;
    else
        FOR_ALL_LANES (lane)
            into->narrow[lane] = row->words[lane];
    if (into != result)
        value_blend(result, into, place.is_wide, lanes);
}

VECTORISED void local_load(Warp *warp, const Op *op, const Frame *frame, Lanes lanes,
                           size_t offset) {
    unsigned bytes = type_bytes(op->form.type);
    if (bytes == 4 && offset % 4 == 0 && op->result_count == 1) /* the commonest two, specialised */
        load_one(warp, op, frame, lanes, offset & -4, 4, op->results[0]);
    else if (bytes == 8 && offset % 4 == 0 && op->result_count == 1)
        load_one(warp, op, frame, lanes, offset & -4, 8, op->results[0]);
    else
        for (unsigned i = 0; i < op->result_count; i++)
            load_one(warp, op, frame, lanes, offset + i * bytes, bytes, op->results[i]);
}

INLINE void set_state(Warp *warp, Lanes lanes, size_t offset, unsigned bytes,
                      const Unwritten *state) {
    for (unsigned byte = 0; byte < bytes; byte++)
        *written_at(warp, offset + byte) |= lanes;
    for (unsigned byte = 0; state->lanes & lanes && byte < bytes; byte++) {
        Lanes unwritten = unwritten_lanes(state, byte) & lanes;
        if (!unwritten)
            continue;
        LocalRow *row = row_at(warp, offset + byte);
        *written_at(warp, offset + byte) &= ~unwritten;
        row->spoiled |= unwritten;
        row->spoiled_by = state->origin;
        row->is_used = state->is_used;
    }
    row_at(warp, offset)->provenance.lanes &= ~lanes;
}

void local_set(Warp *warp, unsigned lane, size_t offset, unsigned bytes, uint64_t bits) {
    set_bits(warp, lane, offset, bytes, bits);
    set_state(warp, 1U << lane, offset, bytes, &(Unwritten){0});
}

INLINE void store_one(Warp *warp, const Value *source, bool is_wide, Lanes lanes, size_t offset,
                      unsigned bytes) {
    LocalRow *row = row_at(warp, offset);
    if (bytes < ROW_BYTES && offset % bytes == 0 && !is_wide) {
        uint32_t shift = offset % ROW_BYTES * 8, mask = ((1U << 8 * bytes) - 1) << shift,
                 merged[LANES];
        FOR_ALL_LANES (lane)
            merged[lane] = (row->words[lane] & ~mask) | (source->narrow[lane] << shift & mask);
        blend_words(row->words, merged, lanes);
    } else if (bytes < ROW_BYTES || offset % ROW_BYTES || (bytes == 8) != is_wide) {
        FOR_EACH_LANE (lane, lanes)
            set_bits(warp, lane, offset, bytes, value_get(source, is_wide, lane));
    } else if (!is_wide) {
        blend_words(row->words, source->narrow, lanes);
    } else {
        uint32_t halves[2][LANES];
        FOR_ALL_LANES (lane) {
            halves[0][lane] = (uint32_t)source->wide[lane];
            halves[1][lane] = (uint32_t)(source->wide[lane] >> 32);
        }
        blend_words(row[0].words, halves[0], lanes);
        blend_words(row[1].words, halves[1], lanes);
    }
    set_state(warp, lanes, offset, bytes, &source->unwritten);
    if (bytes == 8 && source->provenance.lanes & lanes)
        provenance_set(&row->provenance, lanes, source->provenance);
}

VECTORISED void local_store(Warp *warp, const Op *op, const Frame *frame, Lanes lanes,
                            size_t offset) {
    unsigned bytes = type_bytes(op->form.type);
    for (unsigned i = 1; i < op->source_count; i++, offset += bytes) {
        const Value *source = frame_value(frame, op->sources[i]);
        if (bytes == 4 && offset % 4 == 0) /* the commonest two, specialised */
            store_one(warp, source, op->sources[i].is_wide, lanes, offset & -4, 4);
        else if (bytes == 8 && offset % 4 == 0)
            store_one(warp, source, op->sources[i].is_wide, lanes, offset & -4, 8);
        else
            store_one(warp, source, op->sources[i].is_wide, lanes, offset, bytes);
    }
}

VECTORISED void local_copy(Warp *warp, Lanes lanes, size_t to, size_t from, size_t bytes) {
    for (size_t done = 0; done < bytes; done += ROW_BYTES) {
        LocalRow *target = row_at(warp, to + done);
        const LocalRow *source = row_at(warp, from + done);
        blend_words(target->words, source->words, lanes);
        for (int byte = 0; byte < ROW_BYTES; byte++)
            target->written[byte] =
                (target->written[byte] & ~lanes) | (source->written[byte] & lanes);
        target->spoiled = (target->spoiled & ~lanes) | (source->spoiled & lanes);
        if (source->spoiled & lanes)
            target->spoiled_by = source->spoiled_by, target->is_used = source->is_used;
        provenance_set(&target->provenance, lanes, source->provenance);
    }
}
