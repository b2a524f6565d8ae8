/* Where threads wait for each other: shuffles, votes and the like, and a block's barrier. */
#include "machine/warp.h"

/* The lanes that wait at collectives. They may be at different ops and still meet. */
typedef struct {
    Lanes lanes, unwritten;
    const Op *origin;
    const Path *paths[LANES];
    uint64_t values[LANES];
    Lanes masks[LANES];
} Meeting;

static uint64_t source_bits(const Path *path, unsigned index, unsigned lane) {
    Place place = path->op->sources[index];
    return value_get(frame_value(path->frame, place), place.is_wide, lane);
}

static void set_result(const Path *path, unsigned index, unsigned lane, uint64_t bits,
                       Unwritten state) {
    if (index >= path->op->result_count)
        return;
    Value *result = frame_value(path->frame, path->op->results[index]);
    value_set(result, path->op->results[index].is_wide, lane, bits);
    value_mark(result, 1U << lane, state);
}

static Unwritten state_if(bool is_unwritten, const Op *origin) {
    return (Unwritten){is_unwritten ? ALL_LANES : 0, UINT8_MAX, origin};
}

/* The lane that `own` reads, or -1 if that is out of range. As in the PTX manual, c packs the mask
 * of the segment above the lane to clamp at. */
INLINE int shuffled_from(Collective mode, int own, int b, int c) {
    int segment = c >> 8 & 31, limit = (own & segment) | (c & 31 & ~segment);
    b &= 31;
    int from = mode == SHUFFLE_UP          ? own - b
               : mode == SHUFFLE_DOWN      ? own + b
               : mode == SHUFFLE_BUTTERFLY ? own ^ b
                                           : (own & segment) | (b & ~segment);
    return (mode == SHUFFLE_UP ? from >= limit : from <= limit) ? from : -1;
}

VECTORISED bool shuffle_whole_warp(const Op *op, const Frame *frame) {
    const Value *sources[4];
    Lanes unwritten = 0, mask = ALL_LANES;
    if (op->form.variant > SHUFFLE_INDEX || op->results[0].is_wide || op->results[1].is_wide)
        return false;
    for (int i = 0; i < 4; i++) {
        if (op->sources[i].is_wide)
            return false;
        sources[i] = frame_value(frame, op->sources[i]);
        unwritten |= sources[i]->unwritten.lanes;
    }
    for (int lane = 0; lane < LANES; lane++)
        mask &= sources[3]->narrow[lane];
    if (unwritten || mask != ALL_LANES)
        return false;
    int from[LANES];
    uint32_t moved[LANES];
    for (int lane = 0; lane < LANES; lane++)
        from[lane] = shuffled_from(op->form.variant, lane, (int)sources[1]->narrow[lane],
                                   (int)sources[2]->narrow[lane]);
    for (int lane = 0; lane < LANES; lane++)
        moved[lane] = sources[0]->narrow[from[lane] < 0 ? lane : from[lane]];
    Value *result = frame_value(frame, op->results[0]),
          *in_range = frame_value(frame, op->results[1]);
    memcpy(result->narrow, moved, sizeof moved);
    for (int lane = 0; lane < LANES; lane++)
        in_range->narrow[lane] = from[lane] >= 0;
    value_clear_marks(result, ALL_LANES);
    value_clear_marks(in_range, ALL_LANES);
    return true;
}

/* Gives the lane that it reads. */
static unsigned shuffle(const Meeting *meeting, Lanes party, unsigned lane) {
    const Path *path = meeting->paths[lane];
    int from = shuffled_from(path->op->form.variant, (int)lane, (int)source_bits(path, 1, lane),
                             (int)source_bits(path, 2, lane));
    bool is_in_range = from >= 0;
    from = is_in_range ? from : (int)lane;
    bool is_present = party >> from & 1;
    set_result(path, 0, lane, is_present ? meeting->values[from] : 0,
               state_if(!is_present || meeting->unwritten >> from & 1,
                        is_present ? meeting->origin : path->op));
    set_result(path, 1, lane, is_in_range, (Unwritten){0});
    return (unsigned)from;
}

static Lanes lanes_holding(const Meeting *meeting, Lanes party, uint64_t value) {
    Lanes lanes = 0;
    FOR_EACH_LANE (lane, party)
        lanes |= (Lanes)(meeting->values[lane] == value) << lane;
    return lanes;
}

static uint64_t combine(const Meeting *meeting, Lanes party, unsigned lane) {
    const Op *op = meeting->paths[lane]->op;
    bool is_vote = op->form.variant <= VOTE_BALLOT;
    Lanes agreeing = lanes_holding(meeting, party, is_vote ? 1 : meeting->values[lane]);
    uint64_t total = meeting->values[first_lane(party)];
    switch (op->form.variant) {
    case VOTE_ALL:
        return agreeing == party;
    case VOTE_ANY:
        return agreeing != 0;
    case VOTE_UNIFORM:
        return agreeing == party || agreeing == 0;
    case MATCH_ALL:
        return agreeing == party ? party : 0;
    case REDUCE:
        FOR_EACH_LANE (other, party & (party - 1))
            total = op->scalar((Form){.type = op->form.type}, total, meeting->values[other], 0, 0);
        return total;
    default:
        return agreeing;
    }
}

static void meet(Warp *warp, const Meeting *meeting, Lanes party) {
    const Op *op = meeting->paths[first_lane(party)]->op;
    Collective kind = op->form.variant;
    if (kind == WARP_BARRIER) {
        NOTIFY(warp_observers(warp), on_warp_barrier, &(Step){warp->id, party, op});
        return;
    }
    uint64_t bits = 0;
    bool is_origin = false;
    FOR_EACH_LANE (lane, party) {
        if (kind <= SHUFFLE_INDEX) {
            unsigned from = shuffle(meeting, party, lane);
            if (party >> from & 1 || is_origin)
                continue;
            is_origin = true;
            NOTIFY(warp_observers(warp), on_origin,
                   &(Origin){.thread = warp_thread(warp, lane),
                             .op = meeting->paths[lane]->op,
                             .absent_lane = from,
                             .mask = meeting->masks[lane]});
            continue;
        }
        if (kind == MATCH_ANY || lane == first_lane(party))
            bits = combine(meeting, party, lane);
        Unwritten state = state_if(meeting->unwritten & party, meeting->origin);
        set_result(meeting->paths[lane], 0, lane, bits, state);
        set_result(meeting->paths[lane], 1, lane, bits != 0, state);
    }
}

static void gather(Warp *warp, Meeting *meeting) {
    meeting->lanes = meeting->unwritten = 0;
    meeting->origin = NULL;
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++) {
        if (path->state != PATH_AT_COLLECTIVE)
            continue;
        const Op *op = path->op;
        Unwritten state = frame_value(path->frame, op->sources[0])->unwritten;
        meeting->lanes |= path->lanes;
        meeting->unwritten |= state.lanes & path->lanes;
        meeting->origin = state.lanes & path->lanes ? state.origin : meeting->origin;
        FOR_EACH_LANE (lane, path->lanes) {
            meeting->paths[lane] = path;
            meeting->values[lane] = type_extend(op->form.type, source_bits(path, 0, lane));
            meeting->masks[lane] = (Lanes)source_bits(path, op->source_count - 1U, lane);
        }
    }
}

/* Lanes meet if they are at the same kind of op with the same mask. */
static Lanes party_of(const Meeting *meeting, Lanes among, unsigned leader) {
    Lanes party = 0;
    FOR_EACH_LANE (lane, among)
        if (meeting->masks[lane] == meeting->masks[leader] &&
            meeting->paths[lane]->op->form.variant == meeting->paths[leader]->op->form.variant)
            party |= 1U << lane;
    return party;
}

/* The lowest of those lanes, and where it is. */
static Fault absence(const Warp *warp, Lanes absent) {
    Fault fault = {.kind = FAULT_ABSENT_LANE,
                   .other_thread = warp_thread(warp, first_lane(absent))};
    for (const Path *path = warp->paths; path < warp->paths + warp->path_count; path++)
        if (path->lanes & absent & -absent)
            fault.other = path->op;
    return fault;
}

static void release(Warp *warp, PathState state, Lanes lanes) {
    Path paths[LANES];
    unsigned count = warp->path_count;
    for (unsigned i = 0; i < count; i++)
        paths[i] = warp->paths[i];
    warp->path_count = 0;
    for (const Path *path = paths; path < paths + count; path++) {
        Lanes released = path->state == state ? path->lanes & lanes : 0;
        warp_park(warp, (Path){released, PATH_READY, path->op + 1, path->frame});
        warp_park(warp, (Path){path->lanes & ~released, path->state, path->op, path->frame});
    }
}

void collectives_run(Warp *warp, bool is_deadlocked) {
    Meeting meeting;
    gather(warp, &meeting);
    Lanes done = 0;
    for (Lanes left = meeting.lanes, party; left; left &= ~party) {
        unsigned leader = first_lane(left);
        party = party_of(&meeting, left, leader);
        Lanes mask = meeting.masks[leader], absent = mask & warp->live & ~party;
        if (absent && !is_deadlocked)
            continue;
        const Op *op = meeting.paths[leader]->op;
        Lanes strangers = party & ~mask, ended = mask & warp->launched & ~warp->live;
        if (strangers || absent) {
            Fault fault = strangers ? (Fault){.kind = FAULT_NOT_IN_MASK} : absence(warp, absent);
            fault.op = op, fault.mask = mask;
            warp_fault(warp, strangers ? strangers : party, fault);
        } else if (ended) {
            NOTIFY(warp_observers(warp), on_short_meeting, &(Step){warp->id, party, op}, ended);
        }
        meet(warp, &meeting, party);
        done |= party;
    }
    if (done)
        release(warp, PATH_AT_COLLECTIVE, done);
}

/* One barrier in a helper is two if it is reached from two calls. Gives where b differs, or NULL.
 */
static const Op *first_difference(const Path *a, const Path *b) {
    if (a->op != b->op)
        return b->op;
    const Frame *one = a->frame, *other = b->frame;
    for (; one->caller && other->caller; one = one->caller, other = other->caller)
        if (one->call != other->call)
            return other->call;
    return NULL;
}

#define FOR_EACH_PATH(path, warp, block)                                                           \
    for (Warp * (warp) = (block)->warps; (warp) < (block)->warps + (block)->warp_count; (warp)++)  \
        for (Path * (path) = (warp)->paths; (path) < (warp)->paths + (warp)->path_count; (path)++)

const Path *barrier_first(const Block *block, const Warp **warp) {
    for (*warp = block->warps; !(*warp)->live;)
        ++*warp;
    const Path *path = (*warp)->paths;
    while (!(path->lanes & (*warp)->live & -(*warp)->live))
        path++;
    return path;
}

void barrier_open(Block *block) {
    const Warp *first_warp = NULL;
    const Path *first = barrier_first(block, &first_warp);
    ThreadId first_thread = warp_thread(first_warp, first_lane(first->lanes));
    block->machine->latest_barrier = (Wait){first->op, first_thread, block->machine->turns};
    unsigned threads = 0, ayes = 0;
    bool is_split = false;
    Unwritten state = {0};
    FOR_EACH_PATH (path, warp, block) {
        const Op *difference = is_split ? NULL : first_difference(first, path);
        if (difference)
            warp_fault(warp, path->lanes,
                       (Fault){.kind = FAULT_SPLIT_BARRIER,
                               .op = difference,
                               .other = first->op,
                               .other_thread = first_thread});
        is_split |= difference != NULL;
        threads += __builtin_popcount(path->lanes);
        // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a path always has an op
        Unwritten vote = frame_value(path->frame, path->op->sources[0])->unwritten;
        state = vote.lanes & path->lanes ? state_if(true, vote.origin) : state;
        FOR_EACH_LANE (lane, path->op->result_count ? path->lanes : 0)
            ayes += source_bits(path, 0, lane) & 1;
    }
    FOR_EACH_PATH (path, warp, block) {
        BarrierKind kind = path->op->form.variant;
        FOR_EACH_LANE (lane, path->op->result_count ? path->lanes : 0)
            set_result(path, 0, lane,
                       kind == BARRIER_COUNT ? ayes
                       : kind == BARRIER_ALL ? ayes == threads
                                             : ayes > 0,
                       state);
    }
    Step opened = {first_warp->id, first->lanes, first->op};
    for (unsigned i = 0; i < block->warp_count; i++)
        release(&block->warps[i], PATH_AT_BARRIER, ALL_LANES);
    NOTIFY(block->machine->launch->observers, on_barrier, &opened);
}
