/* Runs one warp: which of its lanes go next, and each op for those lanes. */
#include "machine/warp.h"

#include "machine/operations.h"

enum {
    TURNS_IN_A_SHARE = 1024,
    IDLE_TURNS_BEFORE_YIELDING = 4,
    /* A loop can wait on a plain variable, which shows as nothing but length. */
    SHARES_BEFORE_YIELDING = 64,
    MOST_PAUSES = 2,
};

void warp_fault(Warp *warp, Lanes lanes, Fault fault) {
    Machine *machine = warp->block->machine;
    fault.thread = warp_thread(warp, first_lane(lanes));
    fault.lanes = lanes;
    machine->faults++;
    machine->has_faulted |= fault.kind >= FAULT_STACK_OVERFLOW || fault.ends_launch;
    NOTIFY(warp_observers(warp), on_fault, &fault);
}

Lanes warp_require_written(Warp *warp, const Op *op, const Value *value, Lanes lanes,
                           FaultKind kind) {
    if ((lanes &= value->unwritten.lanes))
        warp_fault(warp, lanes, (Fault){.kind = kind, .op = op, .other = value->unwritten.origin});
    return lanes;
}

/* Lanes inside a call are behind those that did not make it. */
static bool is_behind(const Path *a, const Path *b) {
    return a->frame->base != b->frame->base ? a->frame->base > b->frame->base
                                            : a->frame == b->frame && a->op < b->op;
}

/* Takes the ready path that is furthest behind. `rejoin` gets the op where another one waits. */
static bool take_path(Warp *warp, Path *taken, uintptr_t *rejoin) {
    Path *best = NULL;
    for (Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->state == PATH_READY && (!best || is_behind(path, best)))
            best = path;
    if (!best)
        return false;
    *taken = *best;
    *best = warp->paths[--warp->path_count];
    *rejoin = UINTPTR_MAX;
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->state == PATH_READY && path->frame == taken->frame &&
            (uintptr_t)path->op < *rejoin)
            *rejoin = (uintptr_t)path->op;
    return true;
}

/* The lanes in which an expression of `lane` has its top bit set. */
#define LANES_NEGATIVE(expression)                                                                 \
    __extension__({                                                                                \
        Lanes found = 0;                                                                           \
        _Pragma("GCC unroll 4") for (unsigned lane = 0; lane < LANES; lane++) found |=             \
            (uint32_t)((int32_t)(expression) >> 31) & LANE_BITS[lane];                             \
        found;                                                                                     \
    })

INLINE Lanes lanes_where(const Value *predicate) {
    return LANES_NEGATIVE(predicate->narrow[lane] << 31);
}

/* Gives the lanes of a register one value. */
INLINE Value *fill(const Frame *frame, Place place, Lanes lanes, uint64_t bits) {
    Value *result = frame_value(frame, place);
    if (lanes == frame->lanes) {
        value_fill(result, place.is_wide, bits);
        return result;
    }
    Value all;
    value_fill(&all, place.is_wide, bits);
    value_blend(result, &all, place.is_wide, lanes);
    value_clear_marks(result, lanes);
    return result;
}

INLINE void load_parameter(const Machine *machine, const Op *op, const Frame *frame, Lanes lanes) {
    uint64_t bits;
    memcpy(&bits, machine->launch->program->parameters->data + op->offset, sizeof bits);
    fill(frame, op->results[0], lanes, type_extend(op->form.type, bits));
}

INLINE void read_frame_address(const Op *op, const Frame *frame, Lanes lanes) {
    Value *result = fill(frame, op->results[0], lanes, frame->base + op->offset);
    if (op->extent.variable)
        provenance_set(
            &result->provenance, lanes,
            (Provenance){lanes, (uint32_t)frame->base + op->extent.start, op->extent.variable});
}

/* False only if every lane is finite. Adding one to an exponent of all ones carries into the sign.
 */
INLINE bool may_hold_non_finite(const Value *value, Type type) {
    uint32_t narrow = 0;
    uint64_t wide = 0;
    if (type == F32)
        for (unsigned lane = 0; lane < LANES; lane++)
            narrow |= (value->narrow[lane] & INT32_MAX) + (1U << 23);
    else if (type == F64)
        for (unsigned lane = 0; lane < LANES; lane++)
            wide |= (value->wide[lane] & INT64_MAX) + (1ULL << 52);
    return type < F32 || narrow >> 31 || wide >> 63;
}

static void report_non_finite(Warp *warp, const Op *op, const Frame *frame, Lanes lanes) {
    const Value *sources[4];
    for (int i = 0; i < 4; i++)
        sources[i] = frame_value(frame, op->sources[i]);
    Lanes nans,
        made = operation_non_finite(op, frame_value(frame, op->results[0]), sources, lanes, &nans);
    if (nans)
        NOTIFY(warp_observers(warp), on_non_finite, &(Step){warp->id, nans, op}, true);
    if (made & ~nans)
        NOTIFY(warp_observers(warp), on_non_finite, &(Step){warp->id, made & ~nans, op}, false);
}

INLINE void compute(Warp *warp, const Op *op, const Frame *frame, Lanes lanes) {
    const Value *a = frame_value(frame, op->sources[0]), *b = frame_value(frame, op->sources[1]),
                *c = frame_value(frame, op->sources[2]);
    Value *result = frame_value(frame, op->results[0]);
    Lanes marked = a->unwritten.lanes | b->unwritten.lanes | c->unwritten.lanes |
                   a->provenance.lanes | b->provenance.lanes | c->provenance.lanes;
    /* When all of the frame's lanes take part, what the rest get does not matter. */
    if (op->vector && lanes == frame->lanes && !(marked & lanes)) {
        value_clear_marks(result, ALL_LANES);
        op->vector(result, a, b, c);
    } else {
        operation_run(op, result, (const Value *[]){a, b, c, frame_value(frame, op->sources[3])},
                      lanes);
    }
    if (op->may_be_non_finite && may_hold_non_finite(result, op->form.type))
        report_non_finite(warp, op, frame, lanes);
}

INLINE Lanes lanes_failing(const Op *op, const Frame *frame) {
    const Value *first = frame_value(frame, op->sources[0]);
    const uint32_t *a = frame_value(frame, op->sources[CHECK_ARGUMENTS + 1])->narrow,
                   *b = frame_value(frame, op->sources[CHECK_ARGUMENTS + 2])->narrow;
    uint32_t last = (uint32_t)op->offset - 1;
    switch (op->form.variant) {
    case CHECK_BOUND:
        return LANES_NEGATIVE(first->narrow[lane] | (last - first->narrow[lane]));
    case CHECK_SUM:
        return LANES_NEGATIVE(~(a[lane] ^ b[lane]) & (a[lane] ^ (a[lane] + b[lane])));
    case CHECK_DIFFERENCE:
        return LANES_NEGATIVE((a[lane] ^ b[lane]) & (a[lane] ^ (a[lane] - b[lane])));
    case CHECK_PRODUCT:
        return LANES_NEGATIVE(-((int32_t)((int64_t)(int32_t)a[lane] * (int32_t)b[lane] >> 32) !=
                                (int32_t)(a[lane] * b[lane]) >> 31));
    default:
        return lanes_where(first) ^ -(Lanes)!op->is_guard_negated;
    }
}

/* An update that hangs on an earlier look at the same address is wrong if another thread comes
 * between them. So the first few times, others get the chance. */
static bool must_pause(const Warp *warp, const Op *op, const Frame *frame, Lanes lanes) {
    return op->kind == OP_ATOMIC && lanes && warp->look && warp->look != op &&
           !op->semantics.is_conditional && warp->pauses < MOST_PAUSES &&
           access_address(op, frame, first_lane(lanes)) == warp->looked_at;
}

/* Since Volta, lanes that wait in a loop let the rest of their warp go on. */
static bool is_waiting(Warp *warp) {
    bool has_polled = warp->has_polled;
    warp->has_polled = false;
    return has_polled && ++warp->idle_turns >= IDLE_TURNS_BEFORE_YIELDING;
}

void warp_end_lanes(Warp *warp, Path path) {
    for (Frame *frame = path.frame, *caller; frame; frame = caller) {
        caller = frame->caller;
        frame_leave(warp, frame, path.lanes);
    }
    warp->live &= ~path.lanes;
    warp->block->machine->changes++;
    warp->block->machine->turn_of_exit = warp->block->machine->turns;
}

/* Runs an op after which `path`, the lanes that its guard lets through, may not simply go on. */
INLINE void transfer_control(Warp *warp, Path path) {
    const Op *op = path.op;
    switch (op->kind) {
    case OP_CALL:
        frames_call(warp, path);
        break;
    case OP_RETURN:
        frames_return(warp, path);
        break;
    case OP_EXIT:
        NOTIFY(warp_observers(warp), on_exit, &(Step){warp->id, path.lanes, op});
        warp_end_lanes(warp, path);
        collectives_run(warp, false);
        break;
    case OP_BRANCH:
        path.op += op->offset;
        warp_park(warp, path);
        break;
    case OP_BARRIER:
        path.state = PATH_AT_BARRIER;
        warp_park(warp, path);
        break;
    case OP_COLLECTIVE:
        for (unsigned i = op->form.variant != WARP_BARRIER; i < op->source_count; i++)
            warp_require_written(warp, op, frame_value(path.frame, op->sources[i]), path.lanes,
                                 FAULT_UNWRITTEN_ADDRESS);
        path.state = PATH_AT_COLLECTIVE;
        warp_park(warp, path);
        collectives_run(warp, false);
        break;
    default:
        warp_fault(warp, path.lanes,
                   (Fault){.kind = op->kind == OP_TRAP ? FAULT_TRAP : FAULT_UNSUPPORTED, .op = op});
        warp_park(warp, path);
    }
}

/* Runs the path until it splits, waits or meets another, and parks its lanes. `turns` is what is
 * left of the warp's share. Gives how many ops it ran. */
VECTORISED static uint64_t run_path(Warp *warp, Path path, uintptr_t rejoin, unsigned *turns) {
    const Frame *frame = path.frame;
    Machine *machine = warp->block->machine;
    bool is_stepped = machine->is_stepped;
    const Op *op = path.op;
    uint64_t steps = 0;
    while ((uintptr_t)op < rejoin) {
        Lanes lanes = path.lanes;
        steps++;
        if (op->is_guarded)
            lanes &= lanes_where(frame_value(frame, op->guard)) ^ -(Lanes)op->is_guard_negated;
        if (is_stepped && !must_pause(warp, op, frame, lanes))
            NOTIFY(warp_observers(warp), on_step, &(Step){warp->id, path.lanes, op, warp, frame},
                   lanes);
        if (op->is_guarded && frame_value(frame, op->guard)->unwritten.lanes & path.lanes)
            warp_require_written(warp, op, frame_value(frame, op->guard), path.lanes,
                                 FAULT_UNWRITTEN_BRANCH);
        if (!lanes) {
            op++;
            continue;
        }
        switch (op->kind) {
        case OP_COMPUTE:
            compute(warp, op, frame, lanes);
            break;
        case OP_SPECIAL:
            special_read(warp, op, frame, lanes, path.lanes);
            break;
        case OP_LOAD_PARAMETER:
            load_parameter(machine, op, frame, lanes);
            break;
        case OP_FRAME_ADDRESS:
            read_frame_address(op, frame, lanes);
            break;
        case OP_LOAD_FRAME:
            local_load(warp, op, frame, lanes, frame->base + op->offset);
            break;
        case OP_STORE_FRAME:
            local_store(warp, op, frame, lanes, frame->base + op->offset);
            break;
        case OP_ATOMIC:
            if (must_pause(warp, op, frame, lanes)) {
                warp->pauses++;
                warp->look = NULL;
                warp->block->is_paused = true;
                warp_park(warp, (Path){path.lanes, PATH_YIELDED, op, path.frame});
                return steps;
            }
            __attribute__((fallthrough));
        case OP_LOAD:
        case OP_STORE:
            if ((lanes = access_run(warp, op, frame, lanes))) {
                warp_park(warp, (Path){path.lanes & ~lanes, PATH_READY, op + 1, path.frame});
                warp_end_lanes(warp, (Path){lanes, PATH_READY, op, path.frame});
                if (!machine->has_faulted)
                    collectives_run(warp, false);
                return steps;
            }
            break;
        case OP_CHECK:
            if ((lanes &= lanes_failing(op, frame))) {
                served_check(warp, op, frame, lanes);
                rejoin = machine->has_faulted ? 0 : rejoin;
            }
            break;
        case OP_EXTENSION:
            op->extension(warp, op, frame, lanes);
            rejoin = machine->has_faulted ? 0 : rejoin;
            break;
        case OP_FENCE:
            NOTIFY(warp_observers(warp), on_fence, &(Step){warp->id, lanes, op});
            break;
        case OP_LOOP:
            if (is_waiting(warp) ||
                (*turns == 1 && ++warp->long_turns % SHARES_BEFORE_YIELDING == 0))
                path.state = PATH_YIELDED;
            if (--*turns == 0 || path.state == PATH_YIELDED) {
                machine->latest_loop =
                    (Wait){op, warp_thread(warp, first_lane(lanes)), machine->turns};
                rejoin = 0;
            }
            op += op->offset;
            continue;
        default:
            if (op->kind == OP_COLLECTIVE && lanes == ALL_LANES && shuffle_whole_warp(op, frame))
                break;
            if (op->kind == OP_BRANCH && lanes == path.lanes) {
                op += op->offset;
                continue;
            }
            warp_park(warp, (Path){path.lanes & ~lanes, PATH_READY, op + 1, path.frame});
            transfer_control(warp, (Path){lanes, PATH_READY, op, path.frame});
            return steps;
        }
        op++;
    }
    path.op = op;
    warp_park(warp, path);
    return steps;
}

bool warp_run(Warp *warp) {
    Machine *machine = warp->block->machine;
    unsigned turns = TURNS_IN_A_SHARE;
    Path path;
    uintptr_t rejoin;
    while (turns > 0 && !machine_must_stop(machine) && take_path(warp, &path, &rejoin))
        machine->steps += run_path(warp, path, rejoin, &turns);
    machine->turns += TURNS_IN_A_SHARE - turns;

    bool has_yielded = false;
    for (unsigned i = 0; turns > 0 && i < warp->path_count;) {
        if (warp->paths[i].state != PATH_YIELDED) {
            i++;
            continue;
        }
        path = warp->paths[i];
        path.state = PATH_READY;
        warp->paths[i] = warp->paths[--warp->path_count];
        warp_park(warp, path);
        has_yielded = true;
    }
    return has_yielded;
}
