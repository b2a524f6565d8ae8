#include "runtime/repeats.h"

#include "runtime/child_launches.h"
#include "runtime/context.h"

#include <stdlib.h>

/* Below these, the work costs less than its digests. */
enum { FEWEST_THREADS = 4096, FEWEST_FILLED_BYTES = 1 << 20, MOST_BYTES_PER_STEP = 128 };

/* About two seconds' worth. A program that repeats less is run exactly as it was written. */
enum { STEPS_BEFORE_POSTPONING = 1 << 27 };

struct Series {
    uint64_t runs, steps;   /* the latter of the latest that was watched */
    LIST(Region *) regions; /* that they have touched */
    uint64_t fixed_point;   /* the digest of those, if a run has left them unchanged */
    uint64_t busy_blocks;   /* see repeats_busy_blocks */
    bool has_side_effects;
    bool is_searched, may_have_side_effects; /* on other data */
};

static uint64_t repeated_steps;
static uint64_t busy_blocks; /* of the running launch */
static Table all_series;
static uint64_t changes = 1; /* that may have made any digest stale */
static uint64_t era;         /* which is a part of every fixed point */

static struct {
    Series *series; /* NULL if the running launch is not watched */
    const Region *latest;
    uint64_t digest, clock, steps, busy_blocks;
} watched;

static uint64_t digest_of_bytes(uint64_t digest, const uint8_t *data, size_t bytes) {
    enum { WAYS = 4 };
    uint64_t ways[WAYS] = {0}, words[WAYS];
    size_t done = 0;
    for (; done + sizeof words <= bytes; done += sizeof words) {
        memcpy(words, data + done, sizeof words);
        for (int i = 0; i < WAYS; i++)
            ways[i] = hash_mix(ways[i], words[i]);
    }
    for (int i = 0; i < WAYS; i++)
        digest = hash_mix(digest, ways[i]);
    for (; done < bytes; done++)
        digest = hash_mix(digest, data[done]);
    return digest;
}

bool repeats_may_rely_on(const Region *region) {
    return region->data && !region->is_mapped && !buffer_of(region)->is_being_freed;
}

uint64_t repeats_steps(const Series *series) {
    return series->steps;
}

uint64_t repeats_digest(const Series *series, uint64_t steps) {
    uint64_t digest = hash_mix(1, era), bytes = 0;
    if (series->has_side_effects)
        return 0;
    LIST_FOR (region, series->regions)
        if (!(*region)->data || (*region)->is_mapped ||
            (bytes += (*region)->bytes) > steps * MOST_BYTES_PER_STEP)
            return 0;
    LIST_FOR (region, series->regions) {
        Buffer *buffer = buffer_of(*region);
        if (buffer->digested_at != changes)
            buffer->digest = digest_of_bytes(0, (*region)->data, (*region)->bytes);
        buffer->digested_at = changes;
        digest = hash_mix(hash_mix(digest, buffer->digest), (*region)->unwritten_bytes);
    }
    return digest;
}

static bool may_skip(void) {
    return !context.is_graded && !context.wire->is_counted && !context.debugger;
}

/* Work that is skipped leaves no record of its accesses, which another stream might race with. */
static bool may_skip_at_once(void) {
    return may_skip() && !queues_are_several();
}

static bool may_print_or_launch(const Function *kernel, int device) {
    Functions reached = program_reached_from(module_program(device), kernel);
    bool may = false;
    LIST_FOR (function, reached)
        may |=
            strcmp((*function)->name, "vprintf") == 0 || child_launches_is_call((*function)->name);
    free(reached.items);
    return may;
}

/* NULL if every launch must be run. */
static Series *series_of(const KernelLaunch *launch, int device) {
    if (!may_skip())
        return NULL;
    WireOperation shape = launch_operation(launch, 0);
    const Function *kernel = launch->kernel->function;
    uint64_t key = hash_mix(hash_mix(kernel->index, launch->shared_bytes), device);
    for (int axis = 0; axis < 3; axis++)
        key = hash_mix(hash_mix(key, shape.grid[axis]), shape.block[axis]);
    for (size_t i = 0; i < kernel->parameters.count; i++)
        key = digest_of_bytes(key, launch->arguments[i], kernel->parameters.items[i]->bytes);
    uint64_t *series = table_at(&all_series, key);
    if (!*series)
        *series = (uintptr_t)zeroed(1, sizeof(Series));
    return (Series *)*series;
}

Series *repeats_known_series(const KernelLaunch *launch, int device) {
    Series *series = repeated_steps > STEPS_BEFORE_POSTPONING ? series_of(launch, device) : NULL;
    if (!series || series->runs == 0 || series->has_side_effects)
        return NULL;
    LIST_FOR (region, series->regions)
        if (!repeats_may_rely_on(*region))
            return NULL;
    if (!series->is_searched)
        series->may_have_side_effects = may_print_or_launch(launch->kernel->function, device);
    series->is_searched = true;
    return series->may_have_side_effects ? NULL : series;
}

uint64_t repeats_hash_of_fill(const Fill *fill) {
    return digest_of_bytes(hash_mix(fill->value, fill->value_bytes), (const uint8_t *)&fill->rows,
                           sizeof fill->rows);
}

uint64_t repeats_key_of_fill(const Fill *fill, const Region *region) {
    if (!may_skip_at_once() || region->is_mapped || fill->rows.bytes < FEWEST_FILLED_BYTES)
        return 0;
    return hash_mix(changes, repeats_hash_of_fill(fill));
}

/* Only runs 1, 2, 4, 8 and so on are watched, so a loop that never settles pays little. */
bool repeats_would_change_nothing(const KernelLaunch *launch, bool must_watch) {
    Series *series = series_of(launch, context.running_device);
    busy_blocks = 0;
    if (!series)
        return false;
    if (may_skip_at_once() && series->fixed_point &&
        series->fixed_point == repeats_digest(series, series->steps))
        return context.wire->remarks[REMARK_REPEATS_SKIPPED] = true;
    series->fixed_point = 0;
    repeated_steps += series->steps;
    const Program *program = module_program(context.running_device);
    bool is_due = __builtin_popcountll(++series->runs) == 1;
    bool is_tested = is_due && series->runs > 1 && may_skip_at_once() &&
                     volume_of(running()->grid) * volume_of(running()->block) >= FEWEST_THREADS;
    busy_blocks = series->busy_blocks;
    if (is_due || must_watch)
        watched =
            (__typeof__(watched)){.series = series,
                                  .digest = is_tested ? repeats_digest(series, series->steps) : 0,
                                  .clock = program->clock,
                                  .steps = program->steps};
    return false;
}

uint64_t repeats_busy_blocks(void) {
    return busy_blocks;
}

void repeats_end(bool has_finished) {
    changes++;
    if (!watched.series)
        return;
    const Program *program = module_program(context.running_device);
    watched.series->steps = program->steps - watched.steps;
    if (!has_finished || watched.clock != program->clock)
        repeats_on_side_effect();
    if (watched.series->runs == 1 && !watched.series->has_side_effects)
        watched.series->busy_blocks = watched.busy_blocks;
    if (watched.digest && watched.digest == repeats_digest(watched.series, watched.series->steps))
        watched.series->fixed_point = watched.digest;
    watched.series = NULL;
}

void repeats_on_side_effect(void) {
    if (watched.series)
        watched.series->has_side_effects = true;
}

void repeats_forget(void) {
    era++;
    changes++;
}

static void on_access(UNUSED Observer *observer, const Access *access) {
    watched.busy_blocks = larger(watched.busy_blocks, access->step.warp.block + 1);
    if (access->region == watched.latest || !buffer_of(access->region))
        return;
    watched.latest = access->region;
    LIST_FOR (region, watched.series->regions)
        if (*region == access->region)
            return;
    enum { MOST_REGIONS = 64 };
    if (watched.series->regions.count < MOST_REGIONS)
        *LIST_ADD(watched.series->regions) = (Region *)access->region;
    else
        repeats_on_side_effect();
}

Observer *repeats_observer(void) {
    static Observer observer = {.on_access = on_access, .ignores_raceless_loads = true};
    return watched.series ? &observer : NULL;
}
