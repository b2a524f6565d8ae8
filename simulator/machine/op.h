/* An instruction, decoded once into what the machine needs to run it. */
#pragma once

#include "machine/form.h"
#include "ptx/module.h"

enum { MOST_RESULTS = 4, MOST_SOURCES = 5 };

typedef enum __attribute__((packed)) {
    OP_COMPUTE,
    OP_SPECIAL,       /* form.variant is a Special */
    OP_FRAME_ADDRESS, /* the frame's base plus `offset` */
    /* Source 0 is the address, and the data follow. In the frame, `offset` alone is. */
    OP_LOAD,
    OP_STORE,
    OP_ATOMIC,
    OP_LOAD_FRAME,
    OP_STORE_FRAME,
    OP_LOAD_PARAMETER, /* of a kernel, at `offset` */
    OP_FENCE,
    OP_CHECK, /* one of Clang's, with the call to its handler; form.variant is a Check */
    OP_BRANCH,
    OP_LOOP, /* the one branch back to the head of a loop */
    OP_CALL, /* source 0 is the function's address */
    OP_RETURN,
    OP_EXIT,
    OP_BARRIER,    /* form.variant is a BarrierKind */
    OP_COLLECTIVE, /* form.variant is a Collective, and the last source is its member mask */
    OP_EXTENSION,  /* `extension` does it all */
    OP_TRAP,
    OP_UNSUPPORTED,
} OpKind;

#define SPECIALS                                                                                   \
    "%tid.x %tid.y %tid.z %ntid.x %ntid.y %ntid.z %ctaid.x %ctaid.y %ctaid.z "                     \
    "%nctaid.x %nctaid.y %nctaid.z %laneid %warpid %lanemask_eq %lanemask_lt %lanemask_le "        \
    "%lanemask_gt %lanemask_ge %dynamic_smem_size %smid %nsmid %nwarpid %envreg1 %envreg2 %clock " \
    "%clock64 "                                                                                    \
    "%globaltimer"
typedef enum {
    THREAD_INDEX = 0,
    BLOCK_SIZE = 3,
    BLOCK_INDEX = 6,
    GRID_SIZE = 9,
    LANE_INDEX = 12,
    WARP_INDEX,
    LANES_EQUAL,
    LANES_BELOW,
    LANES_UP_TO,
    LANES_ABOVE,
    LANES_FROM,
    DYNAMIC_SHARED_BYTES,
    MULTIPROCESSOR,
    MULTIPROCESSOR_COUNT,
    WARP_SLOTS,
    WORKSPACE_HIGH,
    WORKSPACE_LOW,
    CLOCK,
    WIDE_CLOCK,
    TIMER,
    ACTIVE_LANES,
} Special;

typedef enum {
    CHECK_CONDITION, /* these two fail where the condition is false */
    CHECK_ALIGNMENT,
    CHECK_BOUND, /* in place of the condition is a 32-bit index, which must be below `offset` */
    CHECK_SUM,   /* these three test the handler's 32-bit operands */
    CHECK_DIFFERENCE,
    CHECK_PRODUCT,
} Check;
/* Its sources: the condition, the handler's arguments, and a result that may have wrapped. */
enum { CHECK_ARGUMENTS = 1, CHECK_RESULT = 4 };

/* How an operation's result depends on the bits of its sources. FLOW_MOVES_N only moves the bits
 * of its first N, as the others direct. */
typedef enum __attribute__((packed)) {
    FLOW_MIXES,
    FLOW_PRODUCT,
    FLOW_CHOICE,
    FLOW_AND,
    FLOW_OR,
    FLOW_MOVES_1,
    FLOW_MOVES_2,
    FLOW_MOVES_3,
    FLOW_MOVES_4
} Flow;

typedef enum { BARRIER_SYNC, BARRIER_COUNT, BARRIER_ALL, BARRIER_ANY, BARRIER_GRID } BarrierKind;

typedef enum {
    SHUFFLE_UP,
    SHUFFLE_DOWN,
    SHUFFLE_BUTTERFLY,
    SHUFFLE_INDEX,
    VOTE_ALL,
    VOTE_ANY,
    VOTE_UNIFORM,
    VOTE_BALLOT,
    MATCH_ANY,
    MATCH_ALL,
    REDUCE,
    WARP_BARRIER,
} Collective;

typedef enum __attribute__((packed)) { SCOPE_BLOCK, SCOPE_DEVICE, SCOPE_SYSTEM } Scope;

/* USE_POLL decides whether the load's own loop goes on. USE_DECISION reaches only branches. */
typedef enum __attribute__((packed)) { USE_DATA, USE_DECISION, USE_POLL } Use;

/* As in PTX's memory model. A volatile access is strong, at system scope. */
typedef struct {
    bool is_strong, is_volatile, acquires, releases;
    bool is_conditional; /* an atomic that may leave the value as it is: cas, min, max, and, or */
    Use use;             /* of a volatile load's value */
    Scope scope;
} Semantics;

/* A register's index, or the complement of a constant's. */
typedef struct {
    int32_t slot;
    bool is_wide;
} Place;

/* The part of the frame that a pointer was made for. It is empty if its end is unknown. */
typedef struct {
    uint32_t start, end;
    const SourceVariable *variable; /* NULL if it has no name */
} Extent;

struct Warp;
struct Frame;

struct Op {
    OpKind kind;
    bool is_guarded, is_guard_negated;
    bool is_instruction; /* the last op of one; the others are the decoder's own */
    bool is_pair;        /* `scalar` applies to each half of an f16x2 or bf16x2 */
    bool is_copy;        /* each byte of the result is that byte of source 0 */
    bool sets_variable;  /* a move into a scalar source variable that is kept in a register */
    bool keeps_provenance, may_be_non_finite;
    bool moves_word;     /* a weak load or store of one 32-bit register */
    bool is_raceless;    /* if it loads shared memory; see intervals.c */
    bool sets_bit_field; /* it may, so a byte that it sets in part counts as written */
    Flow flow;
    uint8_t result_count, source_count;
    Space space;
    Form form;
    Vector *vector; /* NULL if only `scalar` will do */
    Place results[MOST_RESULTS], sources[MOST_SOURCES], guard;
    int64_t offset; /* of an address, or from a branch to its target */
    Scalar *scalar;
    void (*extension)(struct Warp *, const Op *, const struct Frame *, Lanes);
    Semantics semantics;
    const Operand *arguments, *returned; /* of a call; NULL for none */
    const Function *callee;              /* of a check, or of a call by name */
    Extent extent;                       /* of a frame address */
    const Instruction *instruction;
};

typedef LIST(Op) Ops;

/* Of one lane's load, store or atomic. */
static inline unsigned op_access_bytes(const Op *op) {
    unsigned elements = op->kind == OP_STORE || op->kind == OP_STORE_FRAME ? op->source_count - 1U
                        : op->kind == OP_ATOMIC                            ? 1
                                                                           : op->result_count;
    return elements * type_bytes(op->form.type);
}

static inline bool op_is_in_frame(const Op *op) {
    return op->kind == OP_LOAD_FRAME || op->kind == OP_STORE_FRAME;
}

static inline bool op_ends_block(const Op *op) {
    return op->kind == OP_BRANCH || op->kind == OP_RETURN || op->kind == OP_EXIT;
}
