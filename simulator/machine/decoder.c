#include "machine/decoder.h"

#include "machine/operations.h"

#include <stdlib.h>
#include <string.h>

static const Operand SINK = {.kind = OPERAND_SINK};

bool require(Decoder *decoder, bool holds) {
    decoder->is_unsupported |= !holds;
    return holds;
}

int take_modifier(Decoder *decoder, const char *list) {
    for (size_t i = 0; i < decoder->modifier_count; i++) {
        int index = word_index(list, decoder->modifiers[i].text, decoder->modifiers[i].length);
        if (index >= 0) {
            decoder->modifiers[i].length = 0;
            return index;
        }
    }
    return -1;
}

Type take_type(Decoder *decoder) {
    return (Type)(1 + take_modifier(decoder, TYPE_NAMES));
}

Space take_space(Decoder *decoder) {
    if (take_modifier(decoder, "shared::cta") >= 0)
        return SHARED;
    return (Space)(1 + take_modifier(decoder, SPACE_NAMES));
}

const Operand *operand_at(const Decoder *decoder, size_t index) {
    const Instruction *instruction = decoder->instruction;
    return index < instruction->operand_count ? &instruction->operands[index] : &SINK;
}

const Operand *operand_item(const Operand *operand, size_t index) {
    if (operand->kind != OPERAND_LIST)
        return index == 0 ? operand : &SINK;
    return index < operand->count ? &operand->items[index] : &SINK;
}

Place constant(Decoder *decoder, uint64_t bits, bool is_wide) {
    enum { SEARCHED = 256 };
    size_t count = decoder->constants.count;
    for (size_t i = count > SEARCHED ? count - SEARCHED : 0; i < count; i++)
        if (decoder->constants.items[i].bits == bits &&
            decoder->constants.items[i].is_wide == is_wide)
            return (Place){~(int32_t)i, is_wide};
    *LIST_ADD(decoder->constants) = (Constant){bits, is_wide};
    return (Place){~(int32_t)count, is_wide};
}

uint64_t constant_bits(const Decoder *decoder, Place place) {
    uint64_t bits = decoder->constants.items[~place.slot].bits;
    return place.is_wide ? bits : (uint32_t)bits;
}

Place temporary(Decoder *decoder, bool is_wide) {
    *LIST_ADD(decoder->registers) = (RegisterFacts){.is_wide = is_wide};
    return (Place){(int32_t)decoder->registers.count - 1, is_wide};
}

static Place register_place(const Decoder *decoder, const Operand *operand) {
    return (Place){(int32_t)operand->value, decoder->registers.items[operand->value].is_wide};
}

Place result_of(Decoder *decoder, const Operand *operand) {
    if (operand->kind == OPERAND_REGISTER)
        return register_place(decoder, operand);
    require(decoder, operand->kind == OPERAND_SINK);
    return temporary(decoder, false);
}

static uint64_t literal_as(const Operand *literal, Type type) {
    uint64_t bits = literal->value;
    if (literal->kind == OPERAND_INTEGER)
        return type == PRED ? bits != 0 : bits;
    Form form = {.type = type, .source = literal->kind == OPERAND_F32 ? F32 : F64};
    bool converts = type >= F32 && type != form.source;
    return converts ? operation_named(".from_float", strlen(".from_float"))
                          ->on_floats(form, bits, 0, 0, 0)
                    : bits;
}

static Place from_op(Decoder *decoder, Op op, bool is_wide) {
    op.results[op.result_count++] = temporary(decoder, is_wide);
    emit(decoder, op);
    return op.results[0];
}

static Place address_of(Decoder *decoder, const Operand *operand, bool is_wide) {
    const Variable *variable = operand->variable;
    uint64_t address = decoder->program->addresses[variable->index];
    if (!operand->is_address)
        address += operand->offset;
    if (variable_is_in_frame(variable))
        return from_op(decoder,
                       (Op){.kind = OP_FRAME_ADDRESS,
                            .offset = (int64_t)address,
                            .extent = extent_of(decoder, variable)},
                       is_wide);
    if (variable->space == PARAMETER)
        address += decoder->program->parameters->base;
    return constant(decoder, address, is_wide);
}

Place source_of(Decoder *decoder, const Operand *operand, Type type) {
    bool is_wide = type_bytes(type) == 8;
    switch (operand->kind) {
    case OPERAND_REGISTER: {
        Place place = register_place(decoder, operand);
        require(decoder, operand->offset == 0 || operand->is_address);
        if (!operand->is_negated)
            return place;
        Place negated = temporary(decoder, false);
        emit_compute(decoder, "not", (Form){.type = PRED}, negated, 1, &place);
        return negated;
    }
    case OPERAND_SPECIAL: {
        int special = word_index(SPECIALS, operand->name, strlen(operand->name));
        require(decoder, special >= 0);
        return from_op(decoder, (Op){.kind = OP_SPECIAL, .form.variant = (uint8_t)special},
                       special >= WIDE_CLOCK);
    }
    case OPERAND_VARIABLE:
        return address_of(decoder, operand, is_wide);
    case OPERAND_FUNCTION:
        return constant(decoder, FUNCTION_WINDOW + operand->function->index, true);
    default:
        require(decoder, operand->kind >= OPERAND_INTEGER && operand->kind <= OPERAND_F64);
        return constant(decoder, literal_as(operand, type), is_wide);
    }
}

static void complete(Op *op) {
    /* Constant 0 is a zero, so that running an op never asks how many sources it has. */
    for (unsigned i = op->source_count; i < MOST_SOURCES; i++)
        op->sources[i] = (Place){~0, false};
    op->moves_word = (op->kind == OP_LOAD || op->kind == OP_STORE) &&
                     op->result_count + op->source_count == 2 && op_access_bytes(op) == 4 &&
                     !op->semantics.is_strong &&
                     !(op->kind == OP_LOAD ? op->results[0] : op->sources[1]).is_wide;
    if (op->kind == OP_COMPUTE)
        operation_prepare(op);
}

void emit(Decoder *decoder, Op op) {
    const Operand *guard = decoder->instruction->guard;
    op.instruction = decoder->instruction;
    if (guard && require(decoder, guard->kind == OPERAND_REGISTER)) {
        op.is_guarded = true;
        op.is_guard_negated = guard->is_negated;
        op.guard = register_place(decoder, guard);
    }
    complete(&op);
    op.sets_bit_field =
        decoder->program->has_bit_fields && (op.flow == FLOW_AND || op.flow == FLOW_OR);
    /* To tell where a NaN begins, the sources must outlast the op. */
    Place result = op.results[0];
    bool is_in_place = false;
    for (unsigned i = 0; op.may_be_non_finite && i < op.source_count; i++)
        is_in_place |= op.sources[i].slot == result.slot;
    if (is_in_place)
        op.results[0] = temporary(decoder, result.is_wide);
    *LIST_ADD(decoder->ops) = op;
    if (is_in_place)
        emit_compute(decoder, "mov", (Form){.type = result.is_wide ? B64 : B32}, result, 1,
                     op.results);
}

static Op compute_op(const char *name, Form form, Place result, unsigned count,
                     const Place sources[]) {
    const Operation *operation = operation_named(name, strlen(name));
    Op op = {.kind = OP_COMPUTE,
             .form = form,
             .scalar = type_is_float(form.type) ? operation->on_floats : operation->on_integers,
             .is_copy = strcmp(name, "mov") == 0,
             .is_pair = (form.type == F16X2 || form.type == BF16X2) &&
                        operation->on_floats != operation->on_integers,
             .result_count = 1,
             .source_count = (uint8_t)count,
             .results = {result}};
    memcpy(op.sources, sources, count * sizeof *sources);
    return op;
}

void emit_compute(Decoder *decoder, const char *name, Form form, Place result, unsigned count,
                  const Place sources[]) {
    Op op = compute_op(name, form, result, count, sources);
    require(decoder, op.scalar && form.type != NO_TYPE);
    emit(decoder, op);
}

void op_become(Op *op, const char *name, Form form, Place result, unsigned count,
               const Place sources[]) {
    Op old = *op;
    *op = compute_op(name, form, result, count, sources);
    op->is_guarded = old.is_guarded, op->is_guard_negated = old.is_guard_negated;
    op->guard = old.guard;
    op->is_instruction = old.is_instruction, op->instruction = old.instruction;
    complete(op);
}

void op_become_move(Op *op, Place result, Place source) {
    op_become(op, "mov", (Form){.type = result.is_wide ? B64 : B32}, result, 1, &source);
}

bool op_computes(const Op *op, const char *name) {
    return op->kind == OP_COMPUTE && op->scalar == operation_named(name, strlen(name))->on_integers;
}

/* Gives the length of the name before the modifiers. */
static size_t split_modifiers(Decoder *decoder, const char *name) {
    size_t length = strcspn(name, ".");
    decoder->modifier_count = 0;
    for (const char *at = name + length;
         *at && require(decoder, decoder->modifier_count < MOST_MODIFIERS);) {
        size_t own = strcspn(++at, ".");
        decoder->modifiers[decoder->modifier_count].text = at;
        decoder->modifiers[decoder->modifier_count++].length = own;
        at += own;
    }
    return length;
}

static void decode_instruction(Decoder *decoder, const Instruction *instruction) {
    size_t first = decoder->ops.count;
    decoder->instruction = instruction;
    decoder->is_unsupported = false;
    const char *name = instruction->name;
    size_t length = split_modifiers(decoder, name);
    require(decoder,
            length > 0 &&
                (decode_matrix(decoder, name, length) || decode_async_copy(decoder, name, length) ||
                 decode_libdevice(decoder, name, length) || decode_control(decoder, name, length) ||
                 decode_memory(decoder, name, length) || decode_texture(decoder, name, length) ||
                 decode_mbarrier(decoder, name, length) ||
                 decode_arithmetic(decoder, name, length)));
    for (size_t i = 0; i < decoder->modifier_count; i++)
        require(decoder, decoder->modifiers[i].length == 0);
    if (decoder->is_unsupported) {
        decoder->ops.count = first;
        emit(decoder, (Op){.kind = OP_UNSUPPORTED});
    }
    if (decoder->ops.count > first)
        decoder->ops.items[decoder->ops.count - 1].is_instruction = true;
}

/* Counts every register in an instruction's first operand, which is too many but never too few. */
static void count_definitions(Decoder *decoder) {
    LIST_FOR (instruction, decoder->function->instructions) {
        const Operand *first = instruction->operand_count ? instruction->operands : &SINK;
        for (size_t i = 0; i == 0 || i < first->count; i++) {
            const Operand *item = operand_item(first, i);
            if (item->kind == OPERAND_REGISTER && !item->is_address)
                decoder->registers.items[item->value].definitions += instruction->guard ? 2 : 1;
        }
    }
}

/* They are indexed backwards from the end, which is what this gives. */
static Value *spread_constants(const Decoder *decoder) {
    size_t count = decoder->constants.count;
    Value *end = (Value *)zeroed_aligned(count, sizeof(Value), _Alignof(Value)) + count;
    for (size_t i = 0; i < count; i++)
        value_fill(end - 1 - i, decoder->constants.items[i].is_wide,
                   decoder->constants.items[i].bits);
    return end;
}

Decoder decoder_run(const Program *program, const Function *function, unsigned depth) {
    static const Instruction closing = {.name = "ret"};
    Decoder decoder = {.program = program, .function = function, .depth = depth};
    constant(&decoder, 0, false);
    LIST_FOR (type, function->registers)
        temporary(&decoder, type_bytes(*type) == 8);
    decoder.carry = temporary(&decoder, false);
    count_definitions(&decoder);

    size_t count = function->instructions.count;
    size_t *starts = zeroed(count + 1, sizeof *starts);
    for (size_t i = 0; i <= count; i++) {
        starts[i] = decoder.ops.count;
        decode_instruction(&decoder, i < count ? &function->instructions.items[i] : &closing);
    }
    LIST_FOR (op, decoder.ops)
        if (op->kind == OP_BRANCH)
            op->offset = (int64_t)starts[op->offset];
    propagate_copies(&decoder);
    fold_checks(&decoder);
    if (!program->is_debugged) {
        drop_dead_ops(&decoder);
        promote_slots(&decoder);
        inline_calls(&decoder);
        forward_arguments(&decoder);
        propagate_copies(&decoder);
        fuse_indexing(&decoder);
        drop_dead_ops(&decoder);
    }
    free(starts);
    return decoder;
}

void decoder_free(Decoder *decoder) {
    free(decoder->ops.items);
    free(decoder->constants.items);
    free(decoder->registers.items);
}

void decode_function(const Program *program, const Function *function, Routine *routine) {
    Decoder decoder = decoder_run(program, function, 0);
    find_raceless_loads(&decoder);
    bool *maybe_unset = registers_maybe_unset(&decoder.ops, decoder.registers.count);
    routine->ops = layout_for_reconvergence(&decoder.ops);
    routine->constants = spread_constants(&decoder);
    routine->constant_count = decoder.constants.count;
    find_uses(&decoder, routine);
    registers_assign(routine, decoder.registers.count, maybe_unset);
    free(maybe_unset);
    decoder_free(&decoder);
}
