/* Runs kernels a warp at a time. See docs/simulator.md. */
#pragma once

#include "machine/events.h"
#include "machine/program.h"
#include "machine/texture.h"

#include <signal.h>

enum { MOST_CALL_ARGUMENTS = 8 };

/* One thread's call to a function that the module declares and does not define. */
typedef struct {
    ThreadId thread;
    const Op *op;
    const char *name;
    uint64_t arguments[MOST_CALL_ARGUMENTS]; /* the low bytes of each */
    uint64_t result;
    Warp *warp;
    const Frame *frame;
} Call;

typedef enum { CALL_RETURNS, CALL_IS_UNKNOWN, CALL_ENDS_LAUNCH } CallEnd;

/* Both reach memory as the calling thread would, faults and events included. False after a fault.
 * `origin` gets that of an unwritten byte, or NULL. */
bool call_read(const Call *call, uint64_t address, void *to, size_t bytes, const Op **origin);
bool call_write(const Call *call, uint64_t address, const void *from, size_t bytes);
/* A word of an argument that may be larger than Call.arguments holds; 0 if there is none. */
uint32_t call_argument_word(const Call *call, size_t argument, size_t word);

typedef struct {
    Program *program;
    Memory *memory;
    const Function *kernel;
    uint32_t grid[3], block[3]; /* none is 0, and a block has at most MOST_BLOCK_THREADS */
    size_t dynamic_shared_bytes;
    const void *const *arguments;      /* one for each of the kernel's parameters */
    uint64_t busy_blocks;              /* if not 0, the blocks from this one on need not run */
    uint64_t seed;                     /* for the order of blocks and warps */
    uint64_t most_turns;               /* of all warps' loops together; 0 is no limit */
    unsigned recursion_limit;          /* activations of one function in a thread; 0 is no limit */
    const volatile sig_atomic_t *stop; /* NULL, or a flag that a signal handler may set */
    CallEnd (*serve)(Call *);          /* NULL: every such call is unknown */
    const Texture *(*find_texture)(uint64_t handle); /* NULL, or giving NULL: there is none */
    uint64_t grid_workspace;  /* the address that nvcc's grid barrier expects in %envreg1 and 2 */
    uint64_t *blocks_started; /* NULL, or where to show the launch's progress */
    Observer *observers;
} Launch;

typedef enum { LAUNCH_FINISHED, LAUNCH_FAULTED, LAUNCH_OUT_OF_TURNS } LaunchEnd;

LaunchEnd machine_run(const Launch *launch);
