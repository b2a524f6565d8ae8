#include "runtime/postponed.h"

#include "runtime/allocations.h"
#include "runtime/context.h"
#include "runtime/error.h"
#include "runtime/repeats.h"

enum {
    MOST_POSTPONED = 1 << 18,
    MOST_FREED_BYTES = 512 << 20,
    LONGEST_CYCLE = 64,
    MOST_CYCLES_UNTESTED = 32,
};

typedef struct {
    Task task;
    Turn turn;
    int device;
    Series *series; /* of a launch */
    uint64_t key;   /* equal for equal work in one stream */
} Postponed;

static LIST(Postponed) postponed;
static size_t freed_bytes;
static bool is_busy; /* adding to the list, or running it */

static bool may_postpone_fill(const Fill *fill) {
    if (postponed.count == 0)
        return false;
    const Region *region = region_holding(fill->rows.base, rows_extent(fill->rows));
    return region && repeats_may_rely_on(region);
}

bool postponed_take(Stream *stream, Task task) {
    if (is_busy || postponed.count >= MOST_POSTPONED)
        return false;
    bool is_launch = task.kind == cudaGraphNodeTypeKernel;
    Series *series = is_launch ? repeats_known_series(&task.launch, stream->device) : NULL;
    if (is_launch ? !series : !may_postpone_fill(&task.fill))
        return false;
    is_busy = true;
    if (is_launch)
        operation_begin(stream, launch_operation(&task.launch, task.site));
    else
        operation_begin_at(stream, OPERATION_COPY, task.fill.call, task.site);
    *LIST_ADD(postponed) =
        (Postponed){task_keep(task), queue_keep_turn(), stream->device, series,
                    hash_mix(stream->queue.index,
                             is_launch ? (uintptr_t)series : repeats_hash_of_fill(&task.fill))};
    operation_end();
    is_busy = false;
    return true;
}

bool postponed_take_free(Region *region, SiteId site) {
    if (postponed.count == 0 || region->is_mapped)
        return false;
    *LIST_ADD(postponed) =
        (Postponed){{cudaGraphNodeTypeMemFree, site, .region = region}, .key = (uintptr_t)region};
    buffer_of(region)->is_being_freed = true;
    freed_bytes += region->bytes;
    return true;
}

static void finish(Postponed *work, bool runs, bool must_watch) {
    if (work->task.kind == cudaGraphNodeTypeMemFree) {
        allocation_free(work->task.region, work->task.site);
        return;
    }
    if (runs && !sim_sticky_error()) {
        queue_resume_turn(&work->turn);
        context.running_device = work->device;
        if (work->series)
            launch_run_in_operation(&work->task.launch, must_watch);
        else
            fill_run_in_operation(&work->task.fill);
    }
    queue_end_turn(&work->turn);
    task_release(&work->task);
}

/* Whether the `period` pieces of work from `start` on are the same as those before them. */
static bool is_repeat(size_t start, size_t period) {
    for (size_t i = start; i < start + period; i++)
        if (i >= postponed.count || postponed.items[i].key != postponed.items[i - period].key)
            return false;
    return true;
}

/* Of the shortest cycle that begins here and comes three times, or 0. */
static size_t period_at(size_t start) {
    for (size_t period = 1; period <= LONGEST_CYCLE; period++)
        if (is_repeat(start + period, period) && is_repeat(start + 2 * period, period))
            return period;
    return 0;
}

/* Of all that the cycle's launches touch, or 0. A memset does the same whatever it finds. */
static uint64_t digest_of_cycle(size_t start, size_t period) {
    uint64_t digest = 1, steps = 0;
    for (size_t i = start; i < start + period; i++)
        steps += postponed.items[i].series ? repeats_steps(postponed.items[i].series) : 0;
    for (size_t i = start; digest && i < start + period; i++) {
        const Series *series = postponed.items[i].series;
        uint64_t own = series ? repeats_digest(series, steps) : 1;
        digest = own ? hash_mix(digest, own) : 0;
    }
    return digest;
}

/* Runs one round of a cycle. If that changes nothing, neither would the rounds after it, so all
 * but the last are skipped. What races with any of them races with that one. Gives the index of the
 * next work. */
static size_t run_cycle(size_t start, size_t period) {
    uint64_t before = digest_of_cycle(start, period);
    size_t end = start + period;
    for (size_t i = start; i < end; i++)
        finish(&postponed.items[i], true, true);
    if (!before || before != digest_of_cycle(start, period))
        return end;
    context.wire->remarks[REMARK_REPEATS_SKIPPED] = true;
    while (is_repeat(end, period) && is_repeat(end + period, period))
        for (size_t i = 0; i < period; i++)
            finish(&postponed.items[end++], false, false);
    return end;
}

void postponed_run(void) {
    if (is_busy || postponed.count == 0)
        return;
    is_busy = true;
    /* A loop that never settles is tested less and less often. */
    for (size_t at = 0, next_test = 0, untested = 0; at < postponed.count;) {
        size_t period = at >= next_test ? period_at(at) : 0;
        if (!period) {
            finish(&postponed.items[at++], true, false);
            continue;
        }
        size_t end = run_cycle(at, period);
        untested = end > at + period ? 0 : smaller(2 * untested + 1, MOST_CYCLES_UNTESTED);
        at = end;
        next_test = at + (untested / 2) * period;
    }
    postponed.count = freed_bytes = 0;
    is_busy = false;
}

void postponed_on_wait(void) {
    for (size_t i = 0; !is_busy && postponed.count > 0 && i < context.memory.mapped.count; i++)
        if (context.memory.mapped.items[i]->data)
            postponed_run();
}

void postponed_make_room(void) {
    if (freed_bytes > MOST_FREED_BYTES)
        postponed_run();
}

size_t postponed_freed_bytes(void) {
    return freed_bytes;
}

void postponed_drop(void) {
    if (is_busy || postponed.count == 0)
        return;
    context.wire->remarks[REMARK_REPEATS_UNREAD] = true;
    LIST_FOR (work, postponed)
        finish(work, false, false);
    postponed.count = freed_bytes = 0;
}
