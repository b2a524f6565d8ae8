/* The state of a launch in progress, which the machine's own files share. */
#pragma once

#include "machine/machine.h"

/* One activation of a function, for the lanes that called it together. */
struct Frame {
    const Function *function;
    const Routine *routine;
    Value *registers, *constants;
    struct Frame *caller; /* or the next spare frame */
    const Op *call;
    size_t base; /* in local memory */
    unsigned depth;
    Lanes lanes; /* that have not returned or exited */
};

typedef enum { PATH_READY, PATH_YIELDED, PATH_AT_BARRIER, PATH_AT_COLLECTIVE } PathState;

/* Lanes that are at one op. */
typedef struct {
    Lanes lanes;
    PathState state;
    const Op *op;
    Frame *frame;
} Path;

/* Four bytes of every lane's local memory, interleaved as on a GPU. */
typedef struct {
    uint32_t words[LANES];
    Lanes written[4];
    Lanes spoiled; /* where an unwritten value has been stored, with the latest one's state */
    bool is_used;
    const Op *spoiled_by;
    Provenance provenance; /* of a pointer that begins here */
} LocalRow;

typedef struct Block Block;

struct Warp {
    Block *block;
    Observer *observers;
    bool hides_raceless_loads; /* no observer wants them */
    ThreadId id;
    Lanes launched, live;
    uint32_t positions[3][LANES]; /* threadIdx */
    unsigned path_count;
    Path paths[LANES]; /* but for the one that is running */
    LIST(LocalRow) local;
    bool has_polled;     /* since it last went round a loop */
    unsigned idle_turns; /* of loops that polled, since it last changed global memory */
    unsigned long_turns; /* times that it has used up its share */
    unsigned clock_reads, pauses;
    const Op *look; /* its latest strong access, if that changed nothing */
    uint64_t looked_at;
    struct Staging *staging;    /* operands of a matrix instruction; one allocation, or NULL */
    struct AsyncCopies *copies; /* that no wait has ended; one allocation, or NULL */
};

/* Where a thread was seen to wait, and Machine.turns at the time. */
typedef struct {
    const Op *op;
    ThreadId thread;
    uint64_t turn;
} Wait;

typedef struct {
    const Launch *launch;
    Frame **spare_frames; /* by function */
    uint64_t changes;     /* to global memory, and exits: what a waiting thread may wait for */
    uint64_t turns;       /* of loops, and calls */
    uint64_t steps, faults;
    Wait latest_poll, latest_barrier, latest_loop, latest_call;
    uint64_t turn_of_exit; /* the latest */
    bool has_recursed_deeply;
    bool is_stepped; /* an observer wants every op */
    bool has_faulted;
} Machine;

struct Block {
    Machine *machine;
    uint64_t index;
    uint32_t position[3];
    Region **shared; /* by the index of shared_address; NULL until it is used */
    size_t shared_count;
    unsigned warp_count;
    bool is_paused; /* so that another block can come between a look and an update */
    Block *next;
    Warp warps[];
};

static inline Value *frame_value(const Frame *frame, Place place) {
    Value *registers = frame->registers, *constants = frame->constants;
    return (place.slot < 0 ? constants : registers) + place.slot;
}

/* Joins any path in the same place and state. */
INLINE void warp_park(Warp *warp, Path path) {
    if (!path.lanes)
        return;
    for (Path *other = warp->paths; other < warp->paths + warp->path_count; other++) {
        if (other->op == path.op && other->frame == path.frame && other->state == path.state) {
            other->lanes |= path.lanes;
            return;
        }
    }
    warp->paths[warp->path_count++] = path;
}

static inline Observer *warp_observers(const Warp *warp) {
    return warp->observers;
}

static inline ThreadId warp_thread(const Warp *warp, unsigned lane) {
    return (ThreadId){warp->id.block, warp->id.thread + lane};
}

/* In local memory. */
static inline size_t frame_place(const Warp *warp, const Frame *frame, const Variable *variable) {
    return frame->base + warp->block->machine->launch->program->addresses[variable->index];
}

static inline bool machine_must_stop(const Machine *machine) {
    const Launch *launch = machine->launch;
    return machine->has_faulted || (launch->stop && *launch->stop) ||
           (launch->most_turns && machine->turns > launch->most_turns);
}

/* warp.c */
void warp_fault(Warp *warp, Lanes lanes, Fault fault);
/* For a value that decides something. Gives the lanes in which it is unwritten. */
Lanes warp_require_written(Warp *warp, const Op *op, const Value *value, Lanes lanes,
                           FaultKind kind);
void warp_end_lanes(Warp *warp, Path path);
/* Runs until no lane is ready, or the warp has had its share. True if lanes gave way to others. */
bool warp_run(Warp *warp);

/* frames.c */
/* NULL, with the fault reported, if the stack is full. */
Frame *frame_enter(Warp *warp, const Function *function, const Path *caller);
void frame_leave(Warp *warp, Frame *frame, Lanes lanes);
/* Both park the path's lanes where they go on. */
void frames_call(Warp *warp, Path path);
void frames_return(Warp *warp, Path path);
void frames_free(Machine *machine);

/* local.c: the same offset in each of `lanes` */
void local_load(Warp *warp, const Op *op, const Frame *frame, Lanes lanes, size_t offset);
void local_store(Warp *warp, const Op *op, const Frame *frame, Lanes lanes, size_t offset);
/* Whole words. */
void local_copy(Warp *warp, Lanes lanes, size_t to, size_t from, size_t bytes);
void local_begin_frame(Warp *warp, const Frame *frame);
/* These three take up to 8 bytes. */
uint64_t local_bits(const Warp *warp, unsigned lane, size_t offset, unsigned bytes);
void local_set(Warp *warp, unsigned lane, size_t offset, unsigned bytes, uint64_t bits);
Unwritten local_state(Warp *warp, const Op *reader, const Frame *frame, Lanes lanes, size_t offset,
                      unsigned bytes);

/* served.c */
void served_call(Warp *warp, Path path, const Function *callee);
void served_check(Warp *warp, const Op *op, const Frame *frame, Lanes failed);

/* specials.c */
void special_read(Warp *warp, const Op *op, const Frame *frame, Lanes lanes, Lanes active);

/* quick_access.c: runs a load, store or atomic, and gives the lanes that cannot go on */
Lanes access_run(Warp *warp, const Op *op, const Frame *frame, Lanes lanes);
/* access.c */
uint64_t access_address(const Op *op, const Frame *frame, unsigned lane);

/* collectives.c */
/* For all 32 lanes at one op. False unless it is a shuffle among them all, of written values. */
bool shuffle_whole_warp(const Op *op, const Frame *frame);
/* Runs those whose members have all arrived or, with `is_deadlocked`, the rest too. */
void collectives_run(Warp *warp, bool is_deadlocked);
/* For a block whose threads all wait at barriers: the first of them, and its warp. */
const Path *barrier_first(const Block *block, const Warp **warp);
void barrier_open(Block *block);
