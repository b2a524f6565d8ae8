#include "runtime/device_calls.h"

#include "runtime/allocations.h"
#include "runtime/child_launches.h"
#include "runtime/compiler_checks.h"
#include "runtime/conditions.h"
#include "runtime/context.h"
#include "runtime/error.h"
#include "runtime/output.h"
#include "runtime/repeats.h"
#include "runtime/states.h"

#include <cuda_runtime_api.h>

CallEnd (*device_calls_of_library)(Call *call);

static WirePlace place_of(const Call *call) {
    return report_thread(&context.report, call->op, call->thread);
}

uint64_t device_malloc(const Call *call, size_t bytes) {
    size_t limit = 0;
    cudaDeviceGetLimit(&limit, cudaLimitMallocHeapSize);
    size_t room = limit - smaller(limit, allocations_bytes(OWNER_KERNEL));
    const Region *region =
        bytes <= room ? allocation_new(MEMORY_DEVICE, OWNER_KERNEL, bytes, place_of(call).site)
                      : NULL;
    return region ? region->base : 0;
}

void device_free(const Call *call) {
    uint64_t address = call->arguments[0];
    Region *region = region_near((void *)address);
    if (region && region->data && region->base == address &&
        buffer_of(region)->owner == OWNER_KERNEL) {
        allocation_free(region, place_of(call).site);
        return;
    }
    if (!address)
        return;
    WireFinding draft =
        report_draft(&context.report,
                     region && !region->data ? PROBLEM_DOUBLE_FREE : PROBLEM_WRONG_FREE_IN_KERNEL,
                     ROLE_RUNNING, place_of(call));
    if (region) {
        finding_region(&draft, &context.report, region, 0, 0, NULL);
        finding_note(&draft, ROLE_FREED, buffer_of(region)->freed_at);
        finding_note_birth(&draft, region);
    }
    report_once(&draft);
}

static CallEnd serve_assertion(const Call *call) {
    WireFinding draft =
        report_draft(&context.report, PROBLEM_ASSERTION, ROLE_RUNNING, place_of(call));
    call_read_string(call, call->arguments[0], draft.texts[0], WIRE_TEXT_BYTES);
    report_once(&draft);
    error_make_sticky(cudaErrorAssert);
    return CALL_ENDS_LAUNCH;
}

CallEnd device_calls_serve(Call *call) {
    enum { PRINT, MALLOC, FREE, ASSERTION, IS_COOPERATIVE, SET_CONDITION };
    repeats_on_side_effect();
    switch (
        word_index("vprintf malloc free __assertfail __grid_is_cooperative cudaGraphSetConditional",
                   call->name, strlen(call->name))) {
    case PRINT:
        output_print(call);
        return CALL_RETURNS;
    case MALLOC:
        call->result = device_malloc(call, call->arguments[0]);
        return CALL_RETURNS;
    case FREE:
        device_free(call);
        return CALL_RETURNS;
    case ASSERTION:
        return serve_assertion(call);
    case IS_COOPERATIVE:
        call->result = context.barriers.is_cooperative;
        return CALL_RETURNS;
    case SET_CONDITION:
        return conditions_serve(call);
    default: {
        CallEnd end = compiler_checks_serve(call);
        end = end == CALL_IS_UNKNOWN ? child_launches_serve(call) : end;
        return end == CALL_IS_UNKNOWN ? device_calls_of_library(call) : end;
    }
    }
}
