#include "runtime/peers.h"

#include "runtime/context.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/postponed.h"

#include <cuda_runtime_api.h>

static bool may_reach[SIM_MOST_DEVICES][SIM_MOST_DEVICES];

static void on_access(UNUSED Observer *observer, const Access *access) {
    const Buffer *buffer = buffer_of(access->region);
    if (!buffer || buffer->kind != MEMORY_DEVICE || buffer->device == context.running_device ||
        may_reach[context.running_device][buffer->device] ||
        (buffer->pool_access && buffer->pool_access[context.running_device]))
        return;
    Report *report = &context.report;
    const Op *op = access->step.op;
    WireFinding draft = report_draft(report, PROBLEM_OTHER_DEVICE, role_of(op),
                                     report_thread(report, op, first_thread(&access->step)));
    draft.numbers[0] = buffer->device;
    draft.numbers[1] = context.running_device;
    finding_region(&draft, report, access->region,
                   (int64_t)access->offsets[first_lane(access->step.lanes)], access->bytes, op);
    finding_note(&draft, ROLE_LAUNCHED, running()->site);
    finding_note_birth(&draft, access->region);
    report_once(&draft);
}

Observer *peers_observer(void) {
    static Observer observer = {.on_access = on_access, .ignores_raceless_loads = true};
    return context.device_count > 1 ? &observer : NULL;
}

cudaError_t cudaDeviceCanAccessPeer(int *can_access, int device, int peer) {
    if (sim_require_device(device, __func__) || sim_require_device(peer, __func__))
        return cudaErrorInvalidDevice;
    if (can_access)
        *can_access = device != peer;
    return sim_require_output(can_access, __func__);
}

cudaError_t cudaDeviceGetP2PAttribute(int *value, cudaDeviceP2PAttr attribute, int device,
                                      int peer) {
    cudaError_t error = cudaDeviceCanAccessPeer(value, device, peer);
    if (!error && attribute == cudaDevP2PAttrPerformanceRank)
        *value = 0;
    return error;
}

/* Programs ask again and ignore the answer, so a repeat is no finding. */
static cudaError_t set_access(int peer, bool is_allowed, const char *call) {
    if (sim_require_device(peer, call))
        return cudaErrorInvalidDevice;
    if (peer == current_device)
        return sim_fail(cudaErrorInvalidDevice, call, "A device is not its own peer.");
    if (may_reach[current_device][peer] == is_allowed)
        return error_record(is_allowed ? cudaErrorPeerAccessAlreadyEnabled
                                       : cudaErrorPeerAccessNotEnabled);
    postponed_run();
    may_reach[current_device][peer] = is_allowed;
    return cudaSuccess;
}

cudaError_t cudaDeviceEnablePeerAccess(int peer, unsigned flags) {
    return flags ? sim_fail(cudaErrorInvalidValue, __func__, "The flags must be 0.")
                 : set_access(peer, true, __func__);
}

cudaError_t cudaDeviceDisablePeerAccess(int peer) {
    return set_access(peer, false, __func__);
}
