/* Schedules a launch. Blocks run one after another, and overlap only while one waits for another.
 */
#include "machine/warp.h"

#include <stdlib.h>
#include <string.h>

enum {
    MOST_RESIDENT_THREADS = MULTIPROCESSORS * MULTIPROCESSOR_THREADS,
    MOST_BLOCKS_FOR_PAUSES = 4, /* resident, beyond which a pause starts no other */
    FRUITLESS_ROUNDS = 16,
    SHUFFLED_BLOCKS = 8,
};

typedef struct {
    Block *first, *last;
} Queue;

typedef enum { BLOCK_ENDED, BLOCK_WAITS, BLOCK_PAUSED, BLOCK_AT_GRID_BARRIER } BlockState;

typedef struct {
    Machine machine;
    uint64_t block_count, started, resident;
    unsigned threads;
    Block *spare;
    Queue waiting, at_grid_barrier;
    bool shows_raceless_loads;
    uint64_t latest_ended; /* a block */
} Scheduler;

static void enqueue(Queue *queue, Block *block) {
    block->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = block;
    queue->last = block;
}

static void position_of(uint64_t index, const uint32_t extent[3], uint32_t position[3]) {
    for (int axis = 0; axis < 3; index /= extent[axis++])
        position[axis] = (uint32_t)(index % extent[axis]);
}

static Block *block_new(Scheduler *scheduler) {
    const Launch *launch = scheduler->machine.launch;
    unsigned warp_count = (scheduler->threads + LANES - 1) / LANES;
    Block *block = zeroed(1, sizeof *block + warp_count * sizeof(Warp));
    *block = (Block){.machine = &scheduler->machine,
                     .shared = zeroed(launch->program->shared.count, sizeof *block->shared),
                     .shared_count = launch->program->shared.count,
                     .warp_count = warp_count};
    for (unsigned thread = 0; thread < scheduler->threads; thread++) {
        uint32_t position[3];
        position_of(thread, launch->block, position);
        for (int axis = 0; axis < 3; axis++)
            block->warps[thread / LANES].positions[axis][thread % LANES] = position[axis];
    }
    return block;
}

/* Programs rely on blocks starting roughly in order, so the seed reorders only a few neighbours. */
static uint64_t next_block_index(Scheduler *scheduler) {
    uint64_t turn = scheduler->started++;
    bool is_in_full_group = (turn | (SHUFFLED_BLOCKS - 1)) < scheduler->block_count;
    return is_in_full_group ? turn ^ scheduler->machine.launch->seed % SHUFFLED_BLOCKS : turn;
}

static Block *block_start(Scheduler *scheduler) {
    const Launch *launch = scheduler->machine.launch;
    Block *block = scheduler->spare ? scheduler->spare : block_new(scheduler);
    scheduler->spare = block->next;
    scheduler->resident++;
    block->index = next_block_index(scheduler);
    position_of(block->index, launch->grid, block->position);
    if (launch->blocks_started)
        *launch->blocks_started = scheduler->started;
    for (unsigned i = 0; i < block->warp_count; i++) {
        Warp *warp = &block->warps[i];
        unsigned threads = scheduler->threads - i * LANES;
        warp->block = block;
        warp->observers = launch->observers;
        warp->hides_raceless_loads = !scheduler->shows_raceless_loads;
        warp->id = (ThreadId){block->index, i * LANES};
        warp->live = warp->launched = threads >= LANES ? ALL_LANES : (1U << threads) - 1;
        warp->path_count = warp->idle_turns = warp->clock_reads = warp->pauses = 0;
        warp->look = NULL;
        Frame *frame = frame_enter(warp, launch->kernel, &(Path){.lanes = warp->live});
        if (frame)
            warp_park(warp, (Path){warp->live, PATH_READY, frame->routine->ops.items, frame});
    }
    return block;
}

/* After a fault, its threads are ended wherever they are. */
static void block_retire(Scheduler *scheduler, Block *block) {
    const Launch *launch = scheduler->machine.launch;
    for (Warp *warp = block->warps; warp < block->warps + block->warp_count; warp++)
        while (warp->path_count > 0)
            warp_end_lanes(warp, warp->paths[--warp->path_count]);
    NOTIFY(launch->observers, on_block_end, block->index);
    for (size_t i = 0; i < launch->program->shared.count; i++) {
        if (block->shared[i])
            memory_return_shared(launch->memory, block->shared[i]);
        block->shared[i] = NULL;
    }
    block->next = scheduler->spare;
    scheduler->spare = block;
    scheduler->resident--;
    scheduler->latest_ended = block->index;
}

/* A bit for each PathState that some lane of the block is in. */
static unsigned states_in(const Block *block) {
    unsigned states = 0;
    for (const Warp *warp = block->warps; warp < block->warps + block->warp_count; warp++)
        for (unsigned i = 0; i < warp->path_count; i++)
            states |= 1U << warp->paths[i].state;
    return states;
}

static BlockState block_run(Block *block) {
    Machine *machine = block->machine;
    // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): no block is empty
    unsigned first = (unsigned)((machine->launch->seed / SHUFFLED_BLOCKS) % block->warp_count);
    block->is_paused = false;
    for (unsigned fruitless = 0; fruitless < FRUITLESS_ROUNDS && !block->is_paused;) {
        uint64_t changes = machine->changes;
        bool has_yielded = false;
        for (unsigned i = first; i < first + block->warp_count; i++)
            has_yielded |=
                warp_run(&block->warps[i < block->warp_count ? i : i - block->warp_count]);
        fruitless = machine->changes == changes ? fruitless + has_yielded : 0;

        unsigned states = states_in(block);
        const Warp *warp = NULL;
        if (states == 0)
            return BLOCK_ENDED;
        if (machine_must_stop(machine))
            break;
        if (states == 1U << PATH_AT_BARRIER) {
            if (barrier_first(block, &warp)->op->form.variant == BARRIER_GRID)
                return BLOCK_AT_GRID_BARRIER;
            barrier_open(block);
        } else if (!(states & (1U << PATH_READY | 1U << PATH_YIELDED))) {
            for (unsigned i = 0; i < block->warp_count; i++)
                collectives_run(&block->warps[i], true);
        }
    }
    return block->is_paused ? BLOCK_PAUSED : BLOCK_WAITS;
}

/* For when no other block can run. */
static void open_grid_barrier(Scheduler *scheduler) {
    Block *first = scheduler->at_grid_barrier.first;
    if (scheduler->resident < scheduler->block_count) {
        const Warp *warp = NULL;
        const Path *path = barrier_first(first, &warp);
        bool has_ended = scheduler->resident < scheduler->started;
        warp_fault((Warp *)warp, path->lanes,
                   (Fault){.kind = FAULT_BLOCK_MISSES_GRID_BARRIER,
                           .op = path->op,
                           .other_thread.block =
                               has_ended ? scheduler->latest_ended : scheduler->started});
        return;
    }
    for (Block *block = first; block; block = block->next)
        barrier_open(block);
    NOTIFY(scheduler->machine.launch->observers, on_grid_barrier);
    scheduler->waiting = scheduler->at_grid_barrier;
    scheduler->at_grid_barrier.first = NULL;
}

static Block *next_block(Scheduler *scheduler, bool prefers_waiting) {
    bool may_start = scheduler->started < scheduler->block_count &&
                     (scheduler->resident + 1) * scheduler->threads <= MOST_RESIDENT_THREADS;
    if (may_start && !(scheduler->waiting.first && prefers_waiting))
        return block_start(scheduler);
    if (!scheduler->waiting.first && scheduler->at_grid_barrier.first)
        open_grid_barrier(scheduler);
    Block *block = scheduler->waiting.first;
    if (block)
        scheduler->waiting.first = block->next;
    return block;
}

/* Blames the wait that has lately kept threads from ending, if they have stopped ending. */
static void report_stop(const Scheduler *scheduler) {
    enum { FEW_TURNS = 1 << 10, MANY_TURNS = 1 << 20 };
    const Machine *machine = &scheduler->machine;
    uint64_t quiet = machine->turns - machine->turn_of_exit;
    bool is_stuck = quiet > MANY_TURNS || (quiet > FEW_TURNS && quiet > machine->turns / 2);
    const Wait waits[] = {machine->latest_poll, machine->latest_barrier, machine->latest_loop,
                          machine->latest_call};
    Fault fault = {.kind = FAULT_STOPPED, .thread.block = scheduler->started};
    for (size_t i = 0; i < sizeof waits / sizeof *waits && is_stuck && !fault.op; i++)
        if (waits[i].op && waits[i].turn >= machine->turns - quiet / 2)
            fault.op = waits[i].op, fault.thread = waits[i].thread;
    NOTIFY(machine->launch->observers, on_fault, &fault);
}

static void retire_all(Scheduler *scheduler, Queue queue) {
    for (Block *block = queue.first, *next; block; block = next) {
        next = block->next;
        block_retire(scheduler, block);
    }
}

/* True if every block ran to its end. */
static bool run_blocks(Scheduler *scheduler) {
    Machine *machine = &scheduler->machine;
    /* Once a block gets on, each of those that wait gets a try before another starts. */
    uint64_t tries_owed = 0;
    bool wants_company = false;
    for (Block *block; !machine_must_stop(machine) &&
                       (block = next_block(scheduler, tries_owed > 0 && !wants_company));) {
        tries_owed -= tries_owed > 0;
        BlockState state = block_run(block);
        if (state == BLOCK_ENDED)
            block_retire(scheduler, block);
        else
            enqueue(state == BLOCK_AT_GRID_BARRIER ? &scheduler->at_grid_barrier
                                                   : &scheduler->waiting,
                    block);
        wants_company = state == BLOCK_PAUSED && scheduler->resident < MOST_BLOCKS_FOR_PAUSES;
        if (state == BLOCK_ENDED || state == BLOCK_PAUSED)
            tries_owed = scheduler->resident + wants_company;
    }
    bool is_unfinished = scheduler->resident > 0 || scheduler->started < scheduler->block_count;
    const volatile sig_atomic_t *stop = machine->launch->stop;
    if (is_unfinished && !machine->has_faulted && stop && *stop) {
        report_stop(scheduler);
        machine->has_faulted = true;
    }
    retire_all(scheduler, scheduler->waiting);
    retire_all(scheduler, scheduler->at_grid_barrier);
    return !is_unfinished;
}

static void pass_arguments(const Launch *launch) {
    const Program *program = launch->program;
    for (size_t i = 0; i < launch->kernel->parameters.count; i++) {
        const Variable *parameter = launch->kernel->parameters.items[i];
        memcpy(program->parameters->data + program->addresses[parameter->index],
               launch->arguments[i], parameter->bytes);
    }
    region_mark_written(program->parameters, 0, program->parameters->bytes);
}

LaunchEnd machine_run(const Launch *launch) {
    Scheduler scheduler = {
        .machine = {.launch = launch,
                    .spare_frames =
                        zeroed(launch->program->module->functions.count, sizeof(Frame *))},
        .block_count = (uint64_t)launch->grid[0] * launch->grid[1] * launch->grid[2],
        .threads = launch->block[0] * launch->block[1] * launch->block[2]};
    uint64_t busy_blocks = round_up(launch->busy_blocks, SHUFFLED_BLOCKS);
    if (busy_blocks && busy_blocks < scheduler.block_count)
        scheduler.block_count = busy_blocks;
    Machine *machine = &scheduler.machine;
    for (const Observer *observer = launch->observers; observer; observer = observer->next) {
        machine->is_stepped |= observer->on_step != NULL;
        scheduler.shows_raceless_loads |= observer->on_access && !observer->ignores_raceless_loads;
    }
    pass_arguments(launch);
    bool is_finished = run_blocks(&scheduler);
    NOTIFY(launch->observers, on_launch_end);
    launch->program->steps += machine->steps;

    for (Block *block = scheduler.spare, *next; block; block = next) {
        next = block->next;
        for (unsigned i = 0; i < block->warp_count; i++) {
            free(block->warps[i].local.items);
            free(block->warps[i].staging);
            free(block->warps[i].copies);
        }
        free(block->shared);
        free(block);
    }
    frames_free(machine);
    return machine->has_faulted ? LAUNCH_FAULTED
           : is_finished        ? LAUNCH_FINISHED
                                : LAUNCH_OUT_OF_TURNS;
}
