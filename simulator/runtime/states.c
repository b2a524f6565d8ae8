#include "runtime/states.h"

#include "runtime/context.h"
#include "runtime/host_access.h"

enum { MARKS = STATE_DATA | STATE_COUNTED, WORD_BITS = 32 };

/* Of the spoiled bytes that were last loaded. */
static const Op *carried_origin;

Region *region_near(const void *address) {
    Region *region = memory_region_near(&context.memory, (uintptr_t)address);
    const Buffer *buffer = region ? buffer_of(region) : NULL;
    return buffer && (region->data || buffer->owner != OWNER_HOST) ? region : NULL;
}

Region *region_holding(const void *address, size_t bytes) {
    Region *region = region_near(address);
    size_t offset = region ? (uintptr_t)address - region->base : 0;
    return region && region->data && offset < region->bytes && bytes <= region->bytes - offset
               ? region
               : NULL;
}

/* What a reported fault has spoiled counts as written, since its use needs no second finding. */
static uint8_t state_of_unwritten(const Region *region, size_t offset, uint8_t if_written) {
    if (region_is_written(region, offset))
        return STATE_WRITTEN;
    if (!region_is_spoiled(region, offset))
        return 0;
    if (!unwritten_matters(&context.unwritten, region->spoiled_by))
        return if_written;
    carried_origin = region->spoiled_by;
    return STATE_SPOILED;
}

void states_load(Stretch stretch, uint8_t *states) {
    const Region *region = stretch.region;
    if (!region) {
        shadow_load(stretch.address, states, stretch.bytes);
        return;
    }
    size_t offset = stretch_offset(stretch);
    const uint8_t *marks = buffer_of(region)->marks;
    uint8_t usual = STATE_WRITTEN | (context.is_graded ? STATE_DATA : 0);
    memset(states, usual, stretch.bytes);
    for (size_t i = 0; marks && i < stretch.bytes; i++)
        states[i] = STATE_WRITTEN | marks[offset + i];
    for (size_t at = 0; region->unwritten_bytes && at < stretch.bytes; at += WORD_BITS)
        FOR_EACH_LANE (i, region_unwritten(region, offset + at,
                                           (unsigned)smaller(WORD_BITS, stretch.bytes - at)))
            states[at + i] = state_of_unwritten(region, offset + at + i, usual);
}

/* NULL if they are all data, and may stay so. */
static uint8_t *marks_for(Stretch stretch, bool are_data) {
    Buffer *buffer = buffer_of(stretch.region);
    if (!buffer->marks && !are_data && context.is_graded)
        buffer->marks = memset(zeroed(stretch.region->bytes, 1), STATE_DATA, stretch.region->bytes);
    return buffer->marks ? buffer->marks + stretch_offset(stretch) : NULL;
}

static void set_in_region(Stretch stretch, uint8_t state) {
    if (!(state & STATE_WRITTEN))
        host_forget_quiet_regions();
    if (state & STATE_WRITTEN)
        region_mark_written(stretch.region, stretch_offset(stretch), stretch.bytes);
    else if (state & STATE_SPOILED)
        region_spoil(stretch.region, stretch_offset(stretch), stretch.bytes, carried_origin);
    else
        region_mark_unwritten(stretch.region, stretch_offset(stretch), stretch.bytes);
}

void states_fill(Stretch stretch, uint8_t state) {
    if (!stretch.region) {
        shadow_store(stretch.address, NULL, state, stretch.bytes);
        return;
    }
    set_in_region(stretch, state);
    uint8_t *marks = marks_for(stretch, (state & MARKS) == STATE_DATA || !(state & STATE_WRITTEN));
    if (marks)
        memset(marks, state & MARKS, stretch.bytes);
}

void states_store(Stretch stretch, const uint8_t *states) {
    if (!stretch.region) {
        shadow_store(stretch.address, states, 0, stretch.bytes);
        return;
    }
    bool is_uniform = memcmp(states, states + 1, stretch.bytes - 1) == 0;
    for (size_t at = 0, end; at < stretch.bytes; at = end) {
        for (end = is_uniform ? stretch.bytes : at + 1;
             end < stretch.bytes && states[end] == states[at];)
            end++;
        states_fill((Stretch){stretch.region, stretch.address + at, end - at}, states[at]);
    }
}

VECTORISED static bool are_written(const uint8_t *states, size_t bytes) {
    uint8_t all = STATE_WRITTEN;
    for (size_t i = 0; i < bytes; i++)
        all &= states[i];
    return all;
}

/* Gives whether any is spoiled. */
static bool poison_unwritten(Stretch part, const uint8_t *states) {
    uint8_t poison[GRANULE_BYTES], any = 0, *data = stretch_data(part);
    poison_fill(poison, part.region ? stretch_offset(part) : (uintptr_t)part.address, part.bytes);
    for (size_t i = 0; i < part.bytes; i++) {
        any |= states[i];
        data[i] = states[i] & STATE_WRITTEN ? data[i] : poison[i];
    }
    return any & STATE_SPOILED;
}

static void mark_beside_spoiled(Stretch copy) {
    for (size_t done = 0; done < copy.bytes; done += GRANULE_BYTES) {
        uint8_t states[GRANULE_BYTES];
        Stretch part = stretch_part(copy, done);
        states_load(part, states);
        for (size_t i = 0; i < part.bytes; i++)
            states[i] |= states[i] & STATE_WRITTEN ? STATE_BESIDE_SPOILED : 0;
        states_store(part, states);
    }
}

bool states_move(Stretch to, Stretch from, uint32_t site) {
    bool is_backwards = to.address > from.address && to.address < from.address + from.bytes;
    bool was_written = true, was_spoiled = false;
    for (size_t done = 0; done < to.bytes; done += GRANULE_BYTES) {
        size_t at = is_backwards ? (to.bytes - 1) / GRANULE_BYTES * GRANULE_BYTES - done : done;
        Stretch source = stretch_part(from, at), target = stretch_part(to, at);
        uint8_t states[GRANULE_BYTES];
        states_load(source, states);
        memmove(stretch_data(target), stretch_data(source), target.bytes);
        if (!are_written(states, target.bytes)) {
            was_spoiled |= poison_unwritten(target, states);
            was_written = false;
        }
        states_store(target, states);
    }
    if (!was_written && (to.region || from.region)) {
        WireOperation operation = *running();
        operation.site = site;
        unwritten_add_trail(&context.unwritten,
                            (Trail){(uintptr_t)to.address, (uintptr_t)from.address, to.bytes,
                                    from.region, was_spoiled ? carried_origin : NULL, operation});
    }
    if (was_spoiled && !to.region && !context.is_graded)
        mark_beside_spoiled(to);
    else if (from.region)
        unwritten_on_examined(&context.unwritten, from.region, 0);
    return was_written;
}

UnwrittenElements states_find_unwritten(Stretch stretch, size_t element_bytes) {
    UnwrittenElements found = {0};
    size_t step = GRANULE_BYTES / element_bytes * element_bytes;
    for (size_t done = 0; done < stretch.bytes; done += step) {
        uint8_t states[GRANULE_BYTES];
        Stretch part = {stretch.region, stretch.address + done,
                        smaller(stretch.bytes - done, step)};
        states_load(part, states);
        for (size_t at = are_written(states, part.bytes) ? part.bytes : 0; at < part.bytes;
             at += element_bytes) {
            if (are_written(states + at, element_bytes) || found.count++ > 0)
                continue;
            found.first = done + at;
            found.is_spoiled = memchr(states + at, STATE_SPOILED, element_bytes);
        }
    }
    return found;
}
