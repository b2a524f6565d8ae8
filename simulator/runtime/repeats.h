/* A benchmark launches one kernel hundreds of times on the same data. Once such a launch has left
 * its memory as it found it, running it again would give the same results and findings. */
#pragma once

#include "machine/events.h"
#include "runtime/copy.h"
#include "runtime/launch.h"

/* All the launches with one kernel, shape and arguments. */
typedef struct Series Series;

/* If this is false the launch must be run, and then repeats_end told whether it finished. With
 * `must_watch`, its series is sure to learn what it touches. */
bool repeats_would_change_nothing(const KernelLaunch *launch, bool must_watch);
/* For such a launch: how many of its blocks need to run, or 0 for all. A block that has once ended
 * without touching memory will do so each time, since it sees only its index and the arguments. */
uint64_t repeats_busy_blocks(void);
void repeats_end(bool has_finished);
/* Likewise for a memset, with which a benchmark flushes the cache. This gives what the region's
 * Buffer is to keep as its latest_fill, and so finds there if nothing has changed; or 0. */
uint64_t repeats_key_of_fill(const Fill *fill, const Region *region);
uint64_t repeats_hash_of_fill(const Fill *fill);

/* NULL unless the launch has run before, did nothing but use the device's own memory, and is worth
 * putting off. */
Series *repeats_known_series(const KernelLaunch *launch, int device);
/* What one of its launches costs. */
uint64_t repeats_steps(const Series *series);
/* Of the memory that the series has touched. 0 if that cannot tell whether anything has changed, or
 * would cost too much beside work of so many `steps`. */
uint64_t repeats_digest(const Series *series, uint64_t steps);
/* Whether it is live, and only the device's work can change it. */
bool repeats_may_rely_on(const Region *region);

/* For the running launch, or NULL if it is not being watched. */
Observer *repeats_observer(void);
/* The running launch has done something besides loads and stores, such as printing. */
void repeats_on_side_effect(void);
/* Something that kernels depend on has changed, other than by a kernel or through range_touch. */
void repeats_forget(void);
