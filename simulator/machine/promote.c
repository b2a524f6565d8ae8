/* Unoptimised code keeps every variable in the frame. A slot there becomes a register if no pointer
 * can reach it, all its accesses have one size, and it is always stored to before it is read. */
#include "machine/decoder.h"

#include <stdlib.h>

/* For each byte of the frame. */
typedef struct {
    bool is_escape;  /* a pointer to something with no name begins here */
    bool is_blocked; /* from being part of a register */
    uint8_t bytes;   /* of the slot that begins here, or 0 */
    Place home;
    const SourceVariable *variable;
} Slot;

static void block(Slot *slots, size_t start, size_t end) {
    for (size_t at = start; at < end; at++)
        slots[at].is_blocked = true;
}

static void find_slots(const Decoder *decoder, Slot *slots, size_t frame_bytes) {
    block(slots, 0, frame_bytes);
    LIST_FOR (local, decoder->function->locals)
        for (size_t i = 0; (*local)->space == LOCAL && i < (*local)->bytes; i++)
            slots[decoder->program->addresses[(*local)->index] + i].is_blocked = false;
    bool has_names = false;
    LIST_FOR (op, decoder->ops) {
        if (!op_is_in_frame(op))
            continue;
        Slot *slot = &slots[op->offset];
        size_t start = 0;
        if (!slot->bytes)
            slot->variable =
                program_local_at(decoder->program, decoder->function, op->offset, &start);
        slot->is_blocked |= (slot->bytes && slot->bytes != op_access_bytes(op)) || op->is_guarded;
        slot->bytes =
            slot->bytes > op_access_bytes(op) ? slot->bytes : (uint8_t)op_access_bytes(op);
        has_names |= slot->variable != NULL;
    }
    LIST_FOR (op, decoder->ops) {
        if (op->kind != OP_FRAME_ADDRESS)
            continue;
        if (!has_names)
            block(slots, 0, frame_bytes);
        else if (op->extent.end > op->extent.start)
            block(slots, op->extent.start, op->extent.end);
        else
            slots[op->extent.start].is_escape = true;
    }
    /* What has no name may reach as far as the next thing that has. */
    bool has_escaped = false;
    for (size_t at = 0; at < frame_bytes; at++) {
        has_escaped = slots[at].is_escape || (has_escaped && !slots[at].variable);
        slots[at].is_blocked |= has_escaped;
    }
    for (size_t at = 0; at < frame_bytes; at++)
        for (size_t inner = at + 1; inner < at + slots[at].bytes; inner++)
            if (slots[inner].bytes || slots[inner].is_blocked)
                block(slots, at, at + slots[at].bytes);
}

/* Sub-word slots and widening loads need a conversion, and the rest a move. */
static void rewrite(Op *op, const Slot *slot) {
    Type type = op->form.type;
    bool stores = op->kind == OP_STORE_FRAME;
    Place to = stores ? slot->home : op->results[0], from = stores ? op->sources[1] : slot->home;
    if (to.is_wide == from.is_wide && (stores || slot->bytes >= 4)) {
        op_become_move(op, to, from);
    } else {
        Type source = (type_is_signed(type) ? S8 : U8) + __builtin_ctz(slot->bytes);
        Form form = {.type = (type_is_signed(type) && !stores ? S32 : U32) + to.is_wide,
                     .source = from.is_wide ? U64 : source};
        op_become(op, ".from_integer", form, to, 1, &from);
    }
    op->sets_variable = stores && slot->variable && slot->variable->is_scalar &&
                        slot->variable->bytes == slot->bytes;
}

void promote_slots(Decoder *decoder) {
    size_t frame_bytes = decoder->program->routines[decoder->function->index].frame_bytes;
    if (frame_bytes > STACK_BYTES)
        return;
    Slot *slots = zeroed(frame_bytes, sizeof *slots);
    find_slots(decoder, slots, frame_bytes);
    for (Slot *slot = slots; slot < slots + frame_bytes; slot++)
        if (slot->bytes && !slot->is_blocked)
            slot->home = temporary(decoder, slot->bytes == 8);

    Ops *ops = &decoder->ops, trial = {.count = ops->count};
    trial.items = memcpy(zeroed(ops->count, sizeof(Op)), ops->items, ops->count * sizeof(Op));
    LIST_FOR (op, trial)
        if (op_is_in_frame(op) && !slots[op->offset].is_blocked)
            rewrite(op, &slots[op->offset]);
    bool *maybe_unset = registers_maybe_unset(&trial, decoder->registers.count);
    LIST_FOR (op, *ops)
        if (op_is_in_frame(op) && !slots[op->offset].is_blocked &&
            !maybe_unset[slots[op->offset].home.slot])
            *op = trial.items[op - ops->items];
    free(maybe_unset);
    free(trial.items);
    free(slots);
}
