#include "machine/program.h"

#include "machine/decoder.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_PARAMETER_BYTES = 32764,
    MOST_SHARED_VARIABLES = (1 << (32 - SHARED_REGION_WINDOW_BITS)) - 1,
    MOST_SHARED_BYTES = 1 << (SHARED_REGION_WINDOW_BITS - 1),
};

/* Each takes whole words, which is how a call copies them. */
static size_t lay_out_variable(Program *program, const Variable *variable, size_t bytes) {
    bytes = round_up(round_up(bytes, sizeof(uint32_t)), variable->alignment);
    program->addresses[variable->index] = bytes;
    return bytes + variable->bytes;
}

static size_t lay_out(Program *program, const Variables *variables, size_t bytes) {
    LIST_FOR (variable, *variables)
        bytes = lay_out_variable(program, *variable, bytes);
    return bytes;
}

/* A call's parameters last only for that call, so those of all calls share their bytes. */
static size_t lay_out_calls(Program *program, const Function *function, size_t start) {
    size_t end = start;
    LIST_FOR (instruction, function->instructions) {
        size_t bytes = start;
        for (size_t i = 0; i < instruction->operand_count; i++) {
            const Operand *list = &instruction->operands[i];
            for (size_t item = 0; item < list->count; item++) {
                const Variable *variable = list->items[item].variable;
                if (variable && variable->space == PARAMETER &&
                    variable->index >= function->locals.items[0]->index)
                    bytes = lay_out_variable(program, variable, bytes);
            }
        }
        end = bytes > end ? bytes : end;
    }
    return end;
}

static bool lay_out_function(Program *program, const Function *function) {
    Routine *routine = &program->routines[function->index];
    size_t bytes = lay_out(program, &function->parameters, 0);
    routine->parameter_bytes = function->is_kernel ? bytes : 0;
    bytes = lay_out(program, &function->results, function->is_kernel ? 0 : bytes);
    LIST_FOR (variable, function->locals)
        if ((*variable)->space == LOCAL)
            bytes = lay_out_variable(program, *variable, bytes);
    routine->calls_start = bytes;
    bytes = function->locals.count ? lay_out_calls(program, function, bytes) : bytes;
    /* No frame is empty, so that endless recursion runs out of stack. */
    routine->frame_bytes = round_up(bytes + 1, FRAME_ALIGNMENT);
    return routine->parameter_bytes <= MOST_PARAMETER_BYTES;
}

static bool place_variable(Program *program, Memory *memory, const Variable *variable, void *home) {
    if (variable->space == SHARED) {
        size_t index = variable->is_extern ? 0 : program->shared.count;
        program->addresses[variable->index] = shared_address(index);
        if (index > 0)
            *LIST_ADD(program->shared) = variable;
        return index < MOST_SHARED_VARIABLES && variable->bytes <= MOST_SHARED_BYTES;
    }
    if (variable->space > CONSTANT)
        return true;
    /* The devices share a managed variable. */
    Region *region = home ? memory_mapped_near(memory, (uintptr_t)home) : NULL;
    if (!region || region->variable != variable)
        region = home ? memory_map(memory, home, variable->bytes, 0)
                      : memory_allocate(memory, variable->space, variable->bytes);
    if (!region)
        return false;
    region->variable = variable;
    program->addresses[variable->index] = region->base;
    return true;
}

static void initialise(const Program *program, Region *region, const Variable *variable) {
    memset(region->data, 0, region->bytes);
    if (variable->initial.count > 0)
        memcpy(region->data, variable->initial.items, variable->initial.count);
    region_mark_written(region, 0, region->bytes);
    LIST_FOR (relocation, variable->relocations) {
        const Operand *target = &relocation->target;
        uint64_t address =
            target->offset + (target->variable ? program->addresses[target->variable->index]
                                               : FUNCTION_WINDOW + target->function->index);
        address >>= 8 * relocation->first_byte;
        memcpy(region->data + relocation->at, &address, relocation->bytes);
    }
}

void program_reset(Program *program, Memory *memory) {
    LIST_FOR (variable, program->module->variables) {
        Region *region = memory_region_near(memory, program->addresses[(*variable)->index]);
        if (region && region->variable == *variable && region->data)
            initialise(program, region, *variable);
    }
}

static void find_features(Program *program) {
    LIST_FOR (function, program->module->functions)
        LIST_FOR (instruction, (*function)->instructions)
            program->has_async_copies |= strncmp(instruction->name, "cp.", strlen("cp.")) == 0;
    const DebugInfo *debug = debug_info(program->module);
    for (size_t i = 0; debug && i < debug->dwarf.entries.count; i++)
        for (const SourceMember *member = debug->types[i].members; member; member = member->next)
            program->has_bit_fields |= member->bits > 0;
}

Program *program_load(const Module *module, Memory *memory, LoadOptions options) {
    Program *program = zeroed(1, sizeof *program);
    program->module = module;
    program->is_debugged = options.is_debugged;
    find_features(program);
    program->routines = zeroed(module->functions.count, sizeof *program->routines);
    program->addresses = zeroed(module->variables.count, sizeof *program->addresses);
    program->parameters =
        memory_allocate(memory, PARAMETER, MOST_PARAMETER_BYTES + sizeof(uint64_t));
    *LIST_ADD(program->shared) = NULL;
    bool fits = program->parameters;
    LIST_FOR (function, module->functions)
        fits = fits && lay_out_function(program, *function);
    LIST_FOR (variable, module->variables)
        fits = fits && place_variable(program, memory, *variable,
                                      options.homes ? options.homes[(*variable)->index] : NULL);
    if (!fits) {
        program_free(program);
        return NULL;
    }
    program_reset(program, memory);
    return program;
}

Functions program_reached_from(const Program *program, const Function *kernel) {
    bool *is_reached = zeroed(program->module->functions.count, 1);
    Functions reached = {0};
    *LIST_ADD(reached) = kernel;
    for (size_t at = 0; at < reached.count; at++) {
        const Function *function = reached.items[at];
        LIST_FOR (instruction, function->instructions) {
            for (size_t i = 0; i < instruction->operand_count; i++) {
                const Function *callee = instruction->operands[i].function;
                if (callee && !is_reached[callee->index]) {
                    is_reached[callee->index] = true;
                    *LIST_ADD(reached) = callee;
                }
            }
        }
    }
    free(is_reached);
    return reached;
}

size_t program_static_shared_bytes(Program *program, const Function *kernel) {
    Functions reached = program_reached_from(program, kernel);
    bool *is_counted = zeroed(program->module->variables.count, 1);
    size_t bytes = 0;
    LIST_FOR (function, reached) {
        LIST_FOR (instruction, (*function)->instructions) {
            for (size_t i = 0; i < instruction->operand_count; i++) {
                const Variable *variable = instruction->operands[i].variable;
                if (variable && variable->space == SHARED && !is_counted[variable->index]) {
                    is_counted[variable->index] = true;
                    bytes = round_up(bytes, variable->is_extern ? 1 : variable->alignment) +
                            variable->bytes;
                }
            }
        }
    }
    free(reached.items);
    free(is_counted);
    return bytes;
}

void program_free(Program *program) {
    for (size_t i = 0; i < program->module->functions.count; i++) {
        free(program->routines[i].ops.items);
        if (program->routines[i].constants)
            free(program->routines[i].constants - program->routines[i].constant_count);
    }
    LIST_FOR (accessor, program->accessors)
        free(*accessor);
    free(program->accessors.items);
    free(program->routines);
    free(program->addresses);
    free(program->shared.items);
    free(program);
}

const Routine *program_routine(Program *program, const Function *function) {
    Routine *routine = &program->routines[function->index];
    if (routine->ops.count == 0)
        decode_function(program, function, routine);
    return routine;
}

const SourceVariable *program_local_at(const Program *program, const Function *function,
                                       size_t offset, size_t *start) {
    const Variables *const holders[] = {&function->locals, &function->parameters};
    for (int i = 0; i < (function->is_kernel ? 1 : 2); i++) {
        LIST_FOR (holder, *holders[i]) {
            size_t first = program->addresses[(*holder)->index];
            if (offset - first >= (*holder)->bytes || (i == 0 && (*holder)->space != LOCAL))
                continue;
            const SourceVariable *variable =
                debug_variable_at(program->module, *holder, offset - first);
            *start = variable ? first + variable->offset : offset;
            return variable;
        }
    }
    return NULL;
}

const Op *program_accessor(Program *program, const Op *call, bool stores, size_t bytes) {
    OpKind kind = stores ? OP_STORE : OP_LOAD;
    Type type = bytes == 1 ? U8 : U32;
    LIST_FOR (known, program->accessors)
        if ((*known)->instruction == call->instruction && (*known)->kind == kind &&
            (*known)->form.type == type)
            return *known;
    Op *op = *LIST_ADD(program->accessors) = zeroed(1, sizeof *op);
    *op = (Op){.kind = kind,
               .result_count = !stores,
               .source_count = 1 + stores,
               .form.type = type,
               .results = {{1, false}},
               .sources = {{0, true}, {1, false}},
               .instruction = call->instruction};
    return op;
}
