/* Turns a function's instructions into ops. One that the machine lacks becomes OP_UNSUPPORTED,
 * which matters only if it is reached. */
#pragma once

#include "machine/program.h"

enum { MOST_MODIFIERS = 12 };

typedef struct {
    uint64_t bits;
    bool is_wide;
} Constant;

typedef struct {
    bool is_wide;
    unsigned definitions;
    /* If it only ever holds one address in the frame. */
    bool is_frame_address, is_generic;
    int64_t frame_offset;
    Extent extent;
    bool is_depot; /* the address of the .local variable that holds all the source's */
} RegisterFacts;

typedef struct {
    const Program *program;
    const Function *function;
    Ops ops; /* a branch's offset indexes the instructions, and once all are decoded the ops */
    LIST(Constant) constants;
    LIST(RegisterFacts) registers; /* the function's, then the decoder's own */
    Place carry;
    unsigned depth; /* of inlining: 0 for the function that is to run */

    const Instruction *instruction;
    struct {
        const char *text;
        size_t length; /* 0 once taken */
    } modifiers[MOST_MODIFIERS];
    size_t modifier_count;
    bool is_unsupported;
} Decoder;

void decode_function(const Program *program, const Function *function, Routine *routine);
/* Its first half: the ops, simplified but not yet laid out. */
Decoder decoder_run(const Program *program, const Function *function, unsigned depth);
void decoder_free(Decoder *decoder);

/* Takes the instruction's first modifier that is in `list`, and gives its index there, or -1. */
int take_modifier(Decoder *decoder, const char *list);
Type take_type(Decoder *decoder);
Space take_space(Decoder *decoder);
/* Marks the instruction unsupported unless `holds`. */
bool require(Decoder *decoder, bool holds);

/* A missing operand is a sink, which is no source. */
const Operand *operand_at(const Decoder *decoder, size_t index);
/* An item of a list, or for index 0 any other operand itself. */
const Operand *operand_item(const Operand *operand, size_t index);
/* A literal takes the bits that it has as a `type`. */
Place source_of(Decoder *decoder, const Operand *operand, Type type);
Place result_of(Decoder *decoder, const Operand *operand);
Place constant(Decoder *decoder, uint64_t bits, bool is_wide);
uint64_t constant_bits(const Decoder *decoder, Place place);
Place temporary(Decoder *decoder, bool is_wide);
/* Adds the op, under the instruction's guard. */
void emit(Decoder *decoder, Op op);
/* An OP_COMPUTE for the operation of that name; see operations.h. */
void emit_compute(Decoder *decoder, const char *name, Form form, Place result, unsigned count,
                  const Place sources[]);

/* Both turn an op into an OP_COMPUTE, for the same instruction and guard. */
void op_become(Op *op, const char *name, Form form, Place result, unsigned count,
               const Place sources[]);
void op_become_move(Op *op, Place result, Place source);
/* Whether it is the operation of that name, on integers. */
bool op_computes(const Op *op, const char *name);

/* Of a variable that is in the frame. */
Extent extent_of(const Decoder *decoder, const Variable *variable);
/* After a mov, add, or or cvta, notes whether its result is a fixed address in the frame. */
void note_frame_address(Decoder *decoder, const char *name);

/* Each gives false if `name` is not one of its family. */
bool decode_arithmetic(Decoder *decoder, const char *name, size_t length);
bool decode_memory(Decoder *decoder, const char *name, size_t length);
bool decode_matrix(Decoder *decoder, const char *name, size_t length);
bool decode_mbarrier(Decoder *decoder, const char *name, size_t length);
bool decode_texture(Decoder *decoder, const char *name, size_t length);
bool decode_async_copy(Decoder *decoder, const char *name, size_t length);
bool decode_libdevice(Decoder *decoder, const char *name, size_t length); /* a call to __nv_* */
bool decode_control(Decoder *decoder, const char *name, size_t length);

/* dataflow.c */
typedef struct {
    Place *items[MOST_SOURCES + 1 + MOST_RESULTS];
    unsigned read_count, count; /* those that are read come first */
} Places;

Places registers_of(Op *op);
void ops_drop(Ops *ops, const bool *is_dropped);
/* For each op, its number from 1 among the targets of branches, or 0. The caller frees it. */
size_t *ops_labels(const Ops *ops, size_t *count);
/* For each register, whether it may be read before it is set. The caller frees it. */
bool *registers_maybe_unset(const Ops *ops, size_t count);

/* The passes, in the order of their first use. */
void propagate_copies(Decoder *decoder);
void fold_checks(Decoder *decoder);
void drop_dead_ops(Decoder *decoder);
void promote_slots(Decoder *decoder);
void inline_calls(Decoder *decoder);
void forward_arguments(Decoder *decoder);
void fuse_indexing(Decoder *decoder);
void find_raceless_loads(Decoder *decoder);
/* From here on, a branch's offset is the distance to its target. */
Ops layout_for_reconvergence(const Ops *ops);
void find_uses(const Decoder *decoder, Routine *routine);
void registers_assign(Routine *routine, size_t count, const bool *maybe_unset);
