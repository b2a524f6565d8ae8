#include "checkers/race_findings.h"

#include "machine/async_copy.h"

static const Problem HARMLESS = PROBLEM_COUNT;

/* A read beside an atomic that looks again, such as atomicMax or a loop of atomicCAS. */
static bool is_look_before(const Op *read, const Op *atomic) {
    return read->kind == OP_LOAD && atomic->kind == OP_ATOMIC && atomic->semantics.is_conditional;
}

static Problem problem_in_launch(const Race *race) {
    const Op *first = race->earlier.op, *second = race->later.op;
    ThreadId one = race->earlier.thread, other = race->later.thread;
    if (op_is_async_copy(first) || op_is_async_copy(second))
        return PROBLEM_RACE_WITH_COPY;
    if (is_look_before(first, second) || is_look_before(second, first))
        return race->kind == RACE_VOLATILE_LOAD ? HARMLESS : PROBLEM_READ_BESIDE_ATOMIC;
    if (race->kind == RACE_NO_ACQUIRE)
        return PROBLEM_NO_ACQUIRE;
    if (race->keeps_value)
        return PROBLEM_SAME_VALUE;
    if (race->kind == RACE_VOLATILE_LOAD &&
        (first->kind == OP_LOAD ? first : second)->semantics.use == USE_DECISION)
        return PROBLEM_BARE_FLAG;
    if (one.block != other.block)
        return first->kind == OP_ATOMIC && second->kind == OP_ATOMIC &&
                       op_access_bytes(first) == op_access_bytes(second)
                   ? PROBLEM_RACE_OF_SCOPES
                   : PROBLEM_RACE_ACROSS_BLOCKS;
    return one.thread / LANES == other.thread / LANES ? PROBLEM_RACE_IN_WARP
                                                      : PROBLEM_RACE_IN_BLOCK;
}

/* The host and a kernel may signal each other through a volatile flag or a system-wide atomic. The
 * hooks do not say whether the host's own access is atomic, so it gets the benefit of the doubt. */
static Problem problem_with_host(Report *report, const Race *race) {
    const Op *op = race->earlier.op;
    if (op && op->semantics.is_strong && op->semantics.scope == SCOPE_SYSTEM) {
        if (race->earlier.writes && !race->later.writes)
            report->signalled_by = race->earlier.operation;
        return PROBLEM_SHARED_WITH_HOST;
    }
    return race->earlier.operation == report->signalled_by ? PROBLEM_HOST_HAS_SIGNAL
                                                           : PROBLEM_HOST_RUNS_AHEAD;
}

static WirePlace place_of(Report *report, const Racer *racer, const WireOperation *operation,
                          SiteId site) {
    WirePlace place = racer->op ? report_thread(report, racer->op, racer->thread)
                                : report_caller(report, site ? site : operation->site);
    place.operation = *operation;
    place.role = racer->op ? role_of(racer->op) : racer->writes ? ROLE_WRITE : ROLE_READ;
    return place;
}

static void note_launch(WireFinding *finding, const WireOperation *operation) {
    if (operation->kind == OPERATION_KERNEL)
        finding_place(finding, ROLE_LAUNCHED,
                      (WirePlace){operation->site, .operation = *operation});
}

void report_race(Report *report, const Race *race, const WireOperation *earlier, SiteId host_site,
                 const Op *barrier) {
    bool is_one_launch = race->earlier.operation == race->later.operation;
    Problem problem = is_one_launch           ? problem_in_launch(race)
                      : race->later.operation ? PROBLEM_STREAMS_OVERLAP
                                              : problem_with_host(report, race);
    uint64_t one = race->earlier.op ? (uintptr_t)race->earlier.op : earlier->site;
    uint64_t other = race->later.op ? (uintptr_t)race->later.op
                     : host_site    ? host_site
                                    : report->operation.site;
    uint64_t key = hash_mix(smaller(one, other), larger(one, other));
    if (problem == HARMLESS || report_repeats(report, problem, key, 1))
        return;

    WirePlace places[] = {place_of(report, &race->earlier, earlier, 0),
                          place_of(report, &race->later, &report->operation, host_site)};
    bool first = !is_one_launch || !race->earlier.writes;
    WireFinding draft = report_draft(report, problem, places[first].role, places[first]);
    finding_place(&draft, places[!first].role, places[!first]);
    finding_region(&draft, report, race->region, (int64_t)race->offset,
                   race->later.op || host_site ? race->bytes : 0, race->later.op);
    if (!is_one_launch) {
        note_launch(&draft, &report->operation);
        note_launch(&draft, earlier);
    } else if (problem == PROBLEM_RACE_WITH_COPY && barrier) {
        finding_note(&draft, ROLE_NO_WAIT, report_site_of(report, barrier->instruction->position));
    } else if (race->signal) {
        finding_note(&draft, ROLE_NO_ORDER,
                     report_site_of(report, race->signal->instruction->position));
    }
    report_moment(report, &draft, places[1]);
    report_add(report, &draft, key);
}

void report_early_use(Report *report, const EarlyUse *use) {
    const Step *step = &use->access->step;
    uint64_t key = hash_mix((uintptr_t)step->op, (uintptr_t)use->copy);
    if (report_repeats(report, PROBLEM_COPY_NOT_AWAITED, key, 1))
        return;
    ThreadId user = {step->warp.block, step->warp.thread + use->lane};
    WireFinding draft = report_draft(report, PROBLEM_COPY_NOT_AWAITED, role_of(step->op),
                                     report_thread(report, step->op, user));
    finding_place(&draft, ROLE_STARTING_COPY, report_thread(report, use->copy, use->copier));
    finding_region(&draft, report, use->access->region, (int64_t)use->access->offsets[use->lane],
                   use->access->bytes, step->op);
    if (use->barrier)
        finding_note(&draft, ROLE_NO_WAIT,
                     report_site_of(report, use->barrier->instruction->position));
    report_add(report, &draft, key);
}
