#include "runtime/host_access.h"

#include "runtime/context.h"
#include "runtime/heap.h"
#include "runtime/host_work.h"
#include "runtime/module.h"
#include "runtime/process.h"
#include "runtime/queue.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

enum { NULL_REACH = 4 << 20, WIDEST_ELEMENT = 16, QUIET_REGIONS = 8 };

const Region *host_quiet_regions[QUIET_REGIONS + 1];

static const HostFrame *checked_hook;

SiteId host_access_site(void) {
    return checked_hook ? site_of_frame(checked_hook) : 0;
}

static WirePlace place_of(const HostFrame *hook) {
    return report_caller(&context.report, site_of_frame(hook));
}

static void report_touch(Problem problem, const Region *region, int64_t offset, size_t bytes,
                         Role role, const HostFrame *hook) {
    WireFinding draft = report_draft(&context.report, problem, role, place_of(hook));
    finding_region(&draft, &context.report, region, offset, bytes, NULL);
    finding_note_birth(&draft, region);
    report_once(&draft);
}

/* Gives no bytes if they are not all there. The access goes ahead in a region's margin. */
Stretch host_access_range(const void *address, size_t bytes, bool writes, const HostFrame *hook) {
    Role role = writes ? ROLE_WRITE : ROLE_READ;
    Stretch stretch = {region_near(address), (char *)address, bytes};
    const Symbol *symbol = stretch.region ? NULL : module_symbol_holding(address);
    if (symbol)
        report_touch(PROBLEM_HOST_TOUCHES_SYMBOL, symbol_region(symbol),
                     stretch.address - symbol->shadow, bytes, role, hook);
    if (!stretch.region)
        return stretch;

    Region *region = stretch.region;
    size_t offset = stretch_offset(stretch);
    if (!region->is_mapped) {
        report_touch(PROBLEM_HOST_TOUCHES_DEVICE, region, (int64_t)offset, bytes, role, hook);
        process_stop();
    }
    if (!region->data || offset > region->bytes || bytes > region->bytes - offset) {
        WireFinding draft = faults_draft_stray(&context.report, region, (int64_t)offset, bytes,
                                               NULL, role, place_of(hook));
        report_once(&draft);
        return (Stretch){NULL, stretch.address, 0};
    }
    if (!queues_are_idle()) {
        checked_hook = hook;
        races_on_range(&context.races, region, offset, bytes, writes);
        checked_hook = NULL;
    }
    return stretch;
}

static void note_writer(Buffer *buffer, const HostFrame *hook) {
    static struct {
        uintptr_t code;
        SiteId site;
    } latest;
    if (latest.code != hook->returns_to)
        latest.site = site_of_frame(hook);
    latest.code = hook->returns_to;
    buffer->written_at = latest.site;
    buffer->written_by = NULL;
}

static bool holds_nan(Stretch element) {
    union {
        float single;
        double twice;
    } number = {0};
    memcpy(&number, stretch_data(element), smaller(element.bytes, sizeof number));
    return element.bytes == sizeof(float) ? isnan(number.single)
                                          : element.bytes == sizeof(double) && isnan(number.twice);
}

/* An element of which some part is written may be a struct with padding. */
static void check_read(Stretch element, const HostFrame *hook) {
    uint8_t states[WIDEST_ELEMENT], any = 0;
    element.bytes = smaller(element.bytes, sizeof states);
    states_load(element, states);
    for (size_t i = 0; i < element.bytes; i++)
        any |= states[i];
    if (any & STATE_BESIDE_SPOILED || (element.region && element.region->spoiled))
        unwritten_on_examined(&context.unwritten, element.region, (uintptr_t)element.address);
    if (any & STATE_DATA && context.wire->in_graded_call)
        host_work_on_read(element, hook);
    if (element.region && !context.is_graded && non_finite_is_awaited(&context.non_finite))
        non_finite_on_reaching_host(&context.non_finite, element.address, element.bytes,
                                    site_of_frame(hook));
    if (any & STATE_WRITTEN)
        return;
    context.wire->remarks[REMARK_NAN_MAY_PASS] |= holds_nan(element);
    if (any & STATE_FRESH_HEAP) {
        WireFinding draft =
            report_draft(&context.report, PROBLEM_FRESH_HEAP, ROLE_READ, place_of(hook));
        report_once(&draft);
        return;
    }
    unwritten_on_outside_use(&context.unwritten, element.region, (uintptr_t)element.address,
                             element.bytes, any & STATE_SPOILED, place_of(hook));
}

void host_forget_quiet_regions(void) {
    host_quiet_regions[0] = NULL;
}

static void note_if_quiet(const Region *region) {
    if (region->unwritten_bytes || region->spoiled || context.is_graded || !queues_are_idle() ||
        non_finite_is_awaited(&context.non_finite))
        return;
    for (int i = 0; i < QUIET_REGIONS && host_quiet_regions[i] != region; i++) {
        if (!host_quiet_regions[i]) {
            host_quiet_regions[i] = region;
            host_quiet_regions[i + 1] = NULL;
            return;
        }
    }
}

void host_access(const void *address, size_t bytes, bool writes, const HostFrame *hook) {
    const Granule *granule = shadow_granule((uintptr_t)address);
    Stretch element = {NULL, (char *)address, bytes};
    if ((uintptr_t)address >> ADDRESS_BITS || (granule && granule->watches))
        element = host_access_range(address, bytes, writes, hook);
    else if (!writes && (!granule || !granule->unusual))
        return;
    if (!element.bytes)
        return;
    if (element.region)
        note_if_quiet(element.region);
    if (!writes) {
        check_read(element, hook);
        return;
    }
    if (host_store_is_awaited)
        host_work_on_store(element);
    if (element.region && !element.region->unwritten_bytes && !context.is_graded)
        return;
    states_fill(element, STATE_WRITTEN);
    if (element.region)
        note_writer(buffer_of(element.region), hook);
}

bool address_is_mapped(const void *address) {
    size_t lead = (uintptr_t)address % (size_t)sysconf(_SC_PAGESIZE);
    return !((uintptr_t)address >> ADDRESS_BITS) && msync((char *)address - lead, 1, MS_ASYNC) == 0;
}

void report_foreign_address(uint64_t address, Role role, WirePlace place) {
    Report *report = &context.report;
    const Symbol *symbol = module_symbol_holding((void *)address);
    Problem problem = address_is_mapped((void *)address)         ? PROBLEM_HOST_POINTER
                      : address + NULL_REACH < 2ULL * NULL_REACH ? PROBLEM_NULL_POINTER
                                                                 : PROBLEM_WILD_POINTER;
    bool is_in_kernel = running()->kind == OPERATION_KERNEL;
    WireFinding draft = report_draft(report, problem, role, place);
    report_moment(report, &draft, place);
    if (symbol && is_in_kernel) {
        draft.problem = PROBLEM_SYMBOL_AS_POINTER;
        draft.place_count = 0;
        finding_note(&draft, ROLE_LAUNCHED, running()->site);
        finding_place(&draft, role, place);
        finding_region(&draft, report, symbol_region(symbol), 0, 0, NULL);
        finding_note_birth(&draft, symbol_region(symbol));
    } else {
        const HostBlock *block = heap_find((void *)address);
        finding_note(&draft, ROLE_LAUNCHED, is_in_kernel ? running()->site : 0);
        finding_note(&draft, ROLE_ALLOCATED_ON_HOST, block ? block->allocated_at : 0);
    }
    report_once(&draft);
}
