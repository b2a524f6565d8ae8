/* How checkers state their findings. */
#pragma once

#include "checkers/buffer.h"
#include "checkers/table.h"
#include "machine/events.h"

typedef struct {
    Wire *wire;
    const Module *module;
    WireOperation operation; /* the running one */
    Table sites, lines, findings;
    uint64_t signalled_by; /* the latest launch whose flag the host has read */
    uint64_t moments, stop_moment;
    void (*stop)(ThreadId thread); /* for a debugger */
} Report;

/* Makes a site the first time that `key` is given, and then sets `is_new`. 0 if there is no room.
 */
SiteId report_site(Report *report, uint64_t key, bool *is_new);
SiteId report_site_of(Report *report, SourcePosition position);
Counters *report_counters(Report *report, SiteId site);
void report_tally(Report *report, TallyKind kind, uint64_t amount, SiteId site);

/* Who is acting: a thread of the running kernel, or else the running call or the host. */
WirePlace report_thread(Report *report, const Op *op, ThreadId thread);
WirePlace report_caller(const Report *report, SiteId site);

/* Counts a finding whose problem and key have been reported. False if they are new. */
bool report_repeats(Report *report, Problem problem, uint64_t key, uint64_t count);
/* Starts a finding, whose first place is `place`. */
WireFinding report_draft(const Report *report, Problem problem, Role role, WirePlace place);
/* Gives a draft its moment. A debugger may stop here, in `place`'s thread. */
void report_moment(Report *report, WireFinding *draft, WirePlace place);
/* The seed orders a launch's warps, but the lowest thread makes the clearest example. */
bool finding_is_preceded(const WireFinding *finding, uint64_t operation, ThreadId thread);
/* Adds a draft, and gives it its moment if it has none. */
void report_add(Report *report, WireFinding *draft, uint64_t key);

void finding_place(WireFinding *finding, Role role, WirePlace place);
/* A line that explains the finding. Site 0 adds nothing. */
void finding_note(WireFinding *finding, Role role, SiteId site);
__attribute__((format(printf, 3, 4))) void finding_text(WireFinding *finding, int index,
                                                        const char *format, ...);

/* Says which memory a finding is about. `op` helps to name dynamic shared memory, or is NULL. */
void finding_region(WireFinding *finding, Report *report, const Region *region, int64_t offset,
                    size_t bytes, const Op *op);
void finding_local(WireFinding *finding, Report *report, const SourceVariable *local,
                   int64_t offset, size_t bytes);
/* Notes where that memory was allocated or declared. */
void finding_note_birth(WireFinding *finding, const Region *region);

/* "scale" for "_Z5scaleIfEvPT_". */
void plain_name(char name[WIRE_NAME_BYTES], const char *symbol);

static inline Role role_of(const Op *op) {
    return op->kind == OP_ATOMIC ? ROLE_UPDATE : op->kind == OP_STORE ? ROLE_WRITE : ROLE_READ;
}

static inline ThreadId first_thread(const Step *step) {
    return (ThreadId){step->warp.block, step->warp.thread + first_lane(step->lanes)};
}

static inline bool thread_precedes(ThreadId thread, const WirePlace *place) {
    return thread.block != place->block ? thread.block < place->block
                                        : thread.thread < place->thread;
}

static inline uint64_t volume_of(const uint32_t extent[3]) {
    return (uint64_t)extent[0] * extent[1] * extent[2];
}
