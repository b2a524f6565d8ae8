/* A module that is loaded: its variables have addresses, and its functions are decoded on first
 * use. */
#pragma once

#include "machine/memory.h"
#include "machine/op.h"

enum { STACK_BYTES = 512 << 10 /* what a thread may have on a GPU */, FRAME_ALIGNMENT = 16 };

/* A decoded function. */
typedef struct {
    Ops ops;          /* none until it is decoded */
    Value *constants; /* their end, since their slots are negative */
    size_t constant_count, register_count;
    size_t unset_count; /* the first registers, which may be read before they are set */
    size_t frame_bytes;
    size_t calls_start;     /* in the frame: from here on are the parameters of its calls */
    size_t parameter_bytes; /* of a kernel */
} Routine;

typedef struct {
    const Module *module;
    Routine *routines; /* by function */
    /* By variable: its address within its space, or its offset in its frame or its kernel's
     * parameters. */
    uint64_t *addresses;
    Variables shared; /* by the index of shared_address; the first is NULL */
    bool is_debugged, has_async_copies, has_bit_fields;
    uint64_t clock;
    uint64_t steps; /* ops that warps have run: a measure of work that is the same each time */
    LIST(Op *) accessors; /* see program_accessor */
    Region *parameters;   /* of the kernel that is running */
} Program;

typedef struct {
    /* NULL, or by variable: host memory in which a managed one is to live, and otherwise NULL. */
    void *const *homes;
    bool is_debugged; /* every variable stays in its frame, and every source line keeps an op */
} LoadOptions;

/* NULL if its variables do not fit. */
Program *program_load(const Module *module, Memory *memory, LoadOptions options);
/* Gives its variables their first values again. */
void program_reset(Program *program, Memory *memory);
typedef LIST(const Function *) Functions;
/* The kernel, and every function that it may call. The caller frees the items. */
Functions program_reached_from(const Program *program, const Function *kernel);
/* Of the shared variables that a kernel, or a function that it may call, names. */
size_t program_static_shared_bytes(Program *program, const Function *kernel);
void program_free(Program *program);
const Routine *program_routine(Program *program, const Function *function);
/* The source variable that has this byte of a function's frame, or NULL. `start` gets its offset.
 */
const SourceVariable *program_local_at(const Program *program, const Function *function,
                                       size_t offset, size_t *start);
/* A load or store of 1 or 4 bytes on behalf of a call, which lasts as long as the program. The
 * address is in register 0 and the data in register 1. */
const Op *program_accessor(Program *program, const Op *call, bool stores, size_t bytes);

static inline bool variable_is_in_frame(const Variable *variable) {
    if (variable->space != PARAMETER)
        return variable->space == LOCAL;
    LIST_FOR (parameter, variable->owner->parameters)
        if (*parameter == variable)
            return !variable->owner->is_kernel;
    return true;
}
