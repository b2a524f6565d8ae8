/* Unoptimised code passes every argument through the frame, which costs more than most helpers'
 * own work. So a small function that needs no frame is copied into its caller, and arguments that
 * no real call takes go through registers. Each op keeps its own source line. */
#include "machine/decoder.h"

#include "machine/async_copy.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_INLINED_INSTRUCTIONS = 400, MOST_CALLERS_OPS = 1 << 16, DEEPEST_INLINING = 4 };

/* Where the caller keeps the bytes of a parameter or result that the callee's op uses, or -1. */
static int64_t offset_in_caller(const Program *program, const Op *op, const Variables *declared,
                                const Operand *given) {
    for (size_t i = 0; given && given->count == declared->count && i < declared->count; i++) {
        const Variable *own = declared->items[i], *callers = given->items[i].variable;
        uint64_t within = (uint64_t)op->offset - program->addresses[own->index];
        if (own->bytes == callers->bytes && within < own->bytes &&
            within + op_access_bytes(op) <= own->bytes)
            return (int64_t)(program->addresses[callers->index] + within);
    }
    return -1;
}

static int64_t place_in_caller(const Decoder *callee, const Op *op, const Op *call) {
    return op->kind == OP_LOAD_FRAME
               ? offset_in_caller(callee->program, op, &callee->function->parameters,
                                  call->arguments)
               : offset_in_caller(callee->program, op, &callee->function->results, call->returned);
}

/* Whether the op means the same in any frame. Findings about threads that wait for each other name
 * the calls that led there. */
static bool is_portable(const Op *op) {
    switch (op->kind) {
    case OP_COMPUTE:
    case OP_SPECIAL:
    case OP_CHECK:
    case OP_BRANCH:
        return true;
    case OP_LOAD:
    case OP_STORE:
        return !op->semantics.is_strong && !op_is_async_copy(op);
    default:
        return false;
    }
}

/* The index of its one return, or 0 if it cannot be inlined. All of its result must be stored on
 * the way there, since the caller's frame still holds that of an earlier call. */
static size_t inlinable_length(const Decoder *callee, const Op *call) {
    const Ops *ops = &callee->ops;
    size_t length = 0, label_count = 0, unstored = 0;
    while (length < ops->count && (is_portable(&ops->items[length]) ||
                                   (op_is_in_frame(&ops->items[length]) &&
                                    place_in_caller(callee, &ops->items[length], call) >= 0)))
        length++;
    if (length == ops->count || ops->items[length].kind != OP_RETURN ||
        ops->items[length].is_guarded)
        return 0;
    size_t *labels = ops_labels(ops, &label_count);
    bool *maybe_unset = registers_maybe_unset(ops, callee->registers.count);
    bool fits = !memchr(maybe_unset, true, callee->registers.count);
    for (size_t at = length + 1; at < ops->count; at++)
        fits &= !labels[at];
    LIST_FOR (result, callee->function->results)
        unstored += (*result)->bytes;
    for (size_t at = length; at > 0 && !labels[at] && ops->items[at - 1].kind != OP_BRANCH; at--)
        if (ops->items[at - 1].kind == OP_STORE_FRAME && !ops->items[at - 1].is_guarded)
            unstored -= op_access_bytes(&ops->items[at - 1]);
    free(labels);
    free(maybe_unset);
    return fits && unstored == 0 ? length : 0;
}

static void adopt(Decoder *caller, const Decoder *callee, Place *place, int32_t first_register) {
    if (place->slot >= 0)
        place->slot += first_register;
    else
        *place = constant(caller, callee->constants.items[~place->slot].bits, place->is_wide);
}

static void splice(Decoder *caller, Ops *into, const Decoder *callee, size_t length,
                   const Op *call) {
    int32_t first_register = (int32_t)caller->registers.count;
    int64_t first_op = (int64_t)into->count;
    LIST_FOR (facts, callee->registers)
        temporary(caller, facts->is_wide);
    for (size_t at = 0; at < length; at++) {
        Op op = callee->ops.items[at];
        for (int i = 0; i < MOST_SOURCES; i++)
            adopt(caller, callee, &op.sources[i], first_register);
        for (int i = 0; i < op.result_count; i++)
            adopt(caller, callee, &op.results[i], first_register);
        if (op.is_guarded)
            adopt(caller, callee, &op.guard, first_register);
        if (op_is_in_frame(&op))
            op.offset = place_in_caller(callee, &op, call);
        if (op.kind == OP_BRANCH)
            op.offset += first_op;
        *LIST_ADD(*into) = op;
    }
}

/* False if the call stays. */
static bool inline_call(Decoder *caller, Ops *into, const Op *call) {
    const Function *function = call->callee;
    if (call->kind != OP_CALL || call->is_guarded || !function || !function->is_defined ||
        function->is_kernel || function == caller->function ||
        function->instructions.count > MOST_INLINED_INSTRUCTIONS || into->count > MOST_CALLERS_OPS)
        return false;
    Decoder callee = decoder_run(caller->program, function, caller->depth + 1);
    size_t length = inlinable_length(&callee, call);
    if (length > 0)
        splice(caller, into, &callee, length, call);
    decoder_free(&callee);
    return length > 0;
}

void inline_calls(Decoder *decoder) {
    if (decoder->depth == DEEPEST_INLINING)
        return;
    Ops old = decoder->ops, ops = {0};
    size_t *moved_to = zeroed(old.count, sizeof *moved_to);
    for (size_t at = 0; at < old.count; at++) {
        moved_to[at] = ops.count;
        if (!inline_call(decoder, &ops, &old.items[at]))
            *LIST_ADD(ops) = old.items[at];
    }
    for (size_t at = 0; at < old.count; at++)
        if (old.items[at].kind == OP_BRANCH)
            ops.items[moved_to[at]].offset = (int64_t)moved_to[old.items[at].offset];
    decoder->ops = ops;
    free(moved_to);
    free(old.items);
}

static bool overlap(const Op *a, const Op *b) {
    return op_is_in_frame(b) && a->offset < b->offset + op_access_bytes(b) &&
           b->offset < a->offset + op_access_bytes(a);
}

static bool moves_register(const Op *op) {
    Place place = op->kind == OP_LOAD_FRAME ? op->results[0] : op->sources[1];
    return !op->is_guarded && op_access_bytes(op) == (place.is_wide ? 8U : 4U);
}

/* The one load that reads a store to a call's parameter, if it is in the same basic block and reads
 * all of it; or NULL. Those bytes last only for that call, so its ops are next to each other. */
static Op *only_reader(const Ops *ops, const size_t *labels, size_t at) {
    const Op *store = &ops->items[at];
    Op *reader = NULL;
    bool is_in_block = true;
    while (++at < ops->count) {
        Op *op = &ops->items[at];
        is_in_block &= !labels[at];
        if (op->kind == OP_CALL || (op->kind == OP_STORE_FRAME && overlap(store, op) && reader))
            break;
        if (!overlap(store, op))
            continue;
        if (reader || !is_in_block || op->kind != OP_LOAD_FRAME || op->offset != store->offset ||
            op_access_bytes(op) != op_access_bytes(store) || !moves_register(op))
            return NULL;
        reader = op;
    }
    return reader;
}

void forward_arguments(Decoder *decoder) {
    Ops *ops = &decoder->ops;
    size_t label_count = 0, *labels = ops_labels(ops, &label_count);
    int64_t calls_start = (int64_t)decoder->program->routines[decoder->function->index].calls_start;
    LIST_FOR (store, *ops) {
        Op *load =
            store->kind == OP_STORE_FRAME && store->offset >= calls_start && moves_register(store)
                ? only_reader(ops, labels, (size_t)(store - ops->items))
                : NULL;
        if (!load)
            continue;
        Place kept = temporary(decoder, load->results[0].is_wide);
        op_become_move(store, kept, store->sources[1]);
        op_become_move(load, load->results[0], kept);
    }
    free(labels);
}
