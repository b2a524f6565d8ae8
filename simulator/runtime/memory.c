/* Allocating and freeing, and asking about pointers. */
#include "runtime/allocations.h"
#include "runtime/capture.h"
#include "runtime/context.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/host_access.h"
#include "runtime/pools.h"
#include "runtime/postponed.h"
#include "runtime/repeats.h"
#include "runtime/site.h"

#include <cuda_runtime_api.h>

enum { PITCH_BYTES = 512 };

static size_t free_bytes_now(void) {
    return sim_device.totalGlobalMem - allocations_bytes(OWNER_RUNTIME) + postponed_freed_bytes();
}

static cudaError_t fail_for_room(const char *call, size_t bytes) {
    WireFinding draft = draft_here(PROBLEM_NO_ROOM, ROLE_RUNNING);
    finding_text(&draft, 0, "%s", call);
    draft.numbers[0] = (int64_t)bytes;
    draft.numbers[1] = (int64_t)free_bytes_now();
    report_once(&draft);
    return error_record(cudaErrorMemoryAllocation);
}

cudaError_t allocate_for_program(void **pointer, size_t bytes, MemoryKind kind, const char *call) {
    REQUIRE_LIVE_CONTEXT();
    if (!address_is_mapped(pointer))
        return sim_fail(cudaErrorInvalidValue, call,
                        "It needs the address of a pointer to fill in, and was given %s.",
                        !pointer               ? "null"
                        : region_near(pointer) ? "a device pointer"
                                               : "something else");
    host_access(pointer, sizeof *pointer, true, THIS_FRAME);
    *pointer = NULL;
    if (bytes == 0)
        return cudaSuccess;

    postponed_make_room();
    Region *region =
        bytes <= free_bytes_now() ? allocation_new(kind, OWNER_RUNTIME, bytes, site_here()) : NULL;
    if (!region)
        return fail_for_room(call, bytes);
    buffer_of(region)->holder = site_variable(pointer);
    *pointer = (void *)region->base;
    return cudaSuccess;
}

static cudaError_t allocate(void **pointer, size_t bytes, MemoryKind kind, const char *call) {
    cudaError_t error = capture_admits_unsafe(call);
    return error ? error : allocate_for_program(pointer, bytes, kind, call);
}

cudaError_t cudaMalloc(void **pointer, size_t bytes) {
    return allocate(pointer, bytes, MEMORY_DEVICE, __func__);
}

static cudaError_t allocate_rows(void **pointer, size_t *pitch, size_t width_bytes, size_t rows,
                                 const char *call) {
    if (!pitch)
        return sim_fail(cudaErrorInvalidValue, call, "The pointer to the pitch is null.");
    *pitch = round_up(width_bytes, PITCH_BYTES);
    size_t bytes;
    if (__builtin_mul_overflow(*pitch, rows, &bytes))
        bytes = SIZE_MAX;
    cudaError_t error = allocate(pointer, bytes, MEMORY_DEVICE, call);
    if (error == cudaSuccess && *pointer)
        buffer_of(region_near(*pointer))->pitch = *pitch;
    return error;
}

cudaError_t cudaMallocPitch(void **pointer, size_t *pitch, size_t width_bytes, size_t height) {
    return allocate_rows(pointer, pitch, width_bytes, height, __func__);
}

cudaError_t cudaMalloc3D(cudaPitchedPtr *pointer, cudaExtent extent) {
    if (!pointer)
        return sim_require_output(pointer, __func__);
    pointer->xsize = extent.width;
    pointer->ysize = extent.height;
    return allocate_rows(&pointer->ptr, &pointer->pitch, extent.width, extent.height * extent.depth,
                         __func__);
}

cudaError_t cudaMallocManaged(void **pointer, size_t bytes, unsigned flags) {
    if (flags != cudaMemAttachGlobal && flags != cudaMemAttachHost)
        return sim_fail(cudaErrorInvalidValue, __func__,
                        "The flags are neither cudaMemAttachGlobal nor cudaMemAttachHost.");
    return allocate(pointer, bytes, MEMORY_MANAGED, __func__);
}

cudaError_t cudaMallocHost(void **pointer, size_t bytes) {
    return allocate(pointer, bytes, MEMORY_PINNED, __func__);
}

cudaError_t cudaHostAlloc(void **pointer, size_t bytes, unsigned flags) {
    if (flags & ~(cudaHostAllocPortable | cudaHostAllocMapped | cudaHostAllocWriteCombined))
        return sim_fail(cudaErrorInvalidValue, __func__, "The flags are not cudaHostAlloc's.");
    return allocate(pointer, bytes, MEMORY_PINNED, __func__);
}

static const char *why_not_freeable(const Region *region, const void *pointer, bool is_pinned) {
    const Buffer *buffer = region ? buffer_of(region) : NULL;
    if (!buffer || buffer->owner == OWNER_HOST)
        return "The pointer is to ordinary host memory.";
    if (region->base != (uintptr_t)pointer)
        return "The pointer is not the start of an allocation.";
    if (!region->data)
        return "The memory has been freed already.";
    if (buffer->owner != OWNER_RUNTIME)
        return "The pointer is to a variable, or to memory that a kernel allocated.";
    if (is_pinned != (buffer->kind == MEMORY_PINNED))
        return is_pinned ? "The pointer is to device memory."
                         : "The pointer is to pinned host memory.";
    return NULL;
}

static void report_free(Problem problem, const Region *region) {
    WireFinding draft = draft_here(problem, ROLE_RUNNING);
    finding_region(&draft, &context.report, region, 0, 0, NULL);
    finding_note(&draft, ROLE_FREED, buffer_of(region)->freed_at);
    finding_note_birth(&draft, region);
    report_once(&draft);
}

static void release(Region *region) {
    if (buffer_of(region)->is_argument && context.wire->in_graded_call)
        report_free(PROBLEM_FREES_ARGUMENT, region);
    else if (!postponed_take_free(region, site_here()))
        allocation_free(region, site_here());
}

/* With a stream, the memory goes when that stream gets there. Without, the host waits for all,
 * unless the memory is from cudaMallocAsync. */
static cudaError_t free_on(Stream *stream, void *pointer, bool is_pinned, const char *call) {
    REQUIRE_LIVE_CONTEXT();
    if (!pointer)
        return cudaSuccess;
    Region *region = region_near(pointer);
    if (region && buffer_of(region) && buffer_of(region)->is_being_freed)
        postponed_run();
    const char *why = why_not_freeable(region, pointer, is_pinned);
    if (region && !region->data && region->base == (uintptr_t)pointer)
        report_free(PROBLEM_DOUBLE_FREE, region);
    if (why)
        return sim_fail(cudaErrorInvalidValue, call, "%s", why);
    Buffer *buffer = buffer_of(region);
    cudaError_t error =
        stream
            ? task_submit(stream, (Task){cudaGraphNodeTypeMemFree, site_here(), .region = region})
            : capture_admits_unsafe(call);
    if (error)
        return error;
    if (!stream && !buffer->is_from_pool)
        host_waits_for(NULL);
    buffer->is_from_graph |= stream && stream->capture;
    if (!buffer->is_from_graph)
        release(region);
    else if (!stream)
        pools_count_graph_memory(region, false);
    return cudaSuccess;
}

cudaError_t cudaFree(void *pointer) {
    return free_on(NULL, pointer, false, __func__);
}

cudaError_t cudaFreeHost(void *pointer) {
    return free_on(NULL, pointer, true, __func__);
}

cudaError_t cudaFreeAsync(void *pointer, cudaStream_t stream) {
    Stream *found = stream_find(stream, __func__);
    return found ? free_on(found, pointer, false, __func__) : cudaErrorInvalidResourceHandle;
}

cudaError_t cudaHostRegister(void *pointer, size_t bytes, unsigned flags) {
    (void)flags;
    REQUIRE_LIVE_CONTEXT();
    if (!pointer || bytes == 0 ||
        (region_near(pointer) && buffer_of(region_near(pointer))->owner != OWNER_HOST))
        return sim_fail(cudaErrorInvalidValue, __func__, "The range is not ordinary host memory.");
    if (region_near(pointer) || region_near((char *)pointer + bytes - 1))
        return sim_fail(cudaErrorHostMemoryAlreadyRegistered, __func__,
                        "Part of the range is registered already.");
    allocation_adopt(pointer, bytes, site_here());
    return cudaSuccess;
}

cudaError_t cudaHostUnregister(void *pointer) {
    REQUIRE_LIVE_CONTEXT();
    Region *region = region_near(pointer);
    if (!region || buffer_of(region)->owner != OWNER_HOST || region->base != (uintptr_t)pointer)
        return sim_fail(cudaErrorHostMemoryNotRegistered, __func__,
                        "No registered range starts at this pointer.");
    host_waits_for(NULL);
    release(region);
    return cudaSuccess;
}

cudaError_t cudaHostGetDevicePointer(void **device_pointer, void *host_pointer, unsigned flags) {
    REQUIRE_LIVE_CONTEXT();
    const Region *region = region_holding(host_pointer, 1);
    if (!device_pointer || flags || !region || !region->is_mapped)
        return sim_fail(cudaErrorInvalidValue, __func__,
                        "It needs pinned memory, a pointer to fill in, and flags of 0.");
    *device_pointer = host_pointer;
    return cudaSuccess;
}

cudaError_t cudaMemGetInfo(size_t *free_bytes, size_t *total_bytes) {
    REQUIRE_LIVE_CONTEXT();
    if (free_bytes)
        *free_bytes = free_bytes_now();
    if (total_bytes)
        *total_bytes = sim_device.totalGlobalMem;
    return cudaSuccess;
}

cudaError_t cudaPointerGetAttributes(cudaPointerAttributes *attributes, const void *pointer) {
    REQUIRE_LIVE_CONTEXT();
    if (!attributes)
        return sim_require_output(attributes, __func__);
    const Region *region = region_holding(pointer, 1);
    *attributes = (cudaPointerAttributes){
        .type = !region                                     ? cudaMemoryTypeUnregistered
                : buffer_of(region)->kind == MEMORY_PINNED  ? cudaMemoryTypeHost
                : buffer_of(region)->kind == MEMORY_MANAGED ? cudaMemoryTypeManaged
                                                            : cudaMemoryTypeDevice,
        .device = region ? buffer_of(region)->device : cudaInvalidDeviceId,
        .devicePointer = region ? (void *)pointer : NULL,
        .hostPointer = !region || region->is_mapped ? (void *)pointer : NULL};
    return cudaSuccess;
}

/* Hints change no result, so they are only checked. */
static cudaError_t hint(const void *pointer, size_t bytes, cudaMemLocation location,
                        cudaStream_t stream, const char *call) {
    REQUIRE_LIVE_CONTEXT();
    const Region *region = region_holding(pointer, bytes);
    if (!region || buffer_of(region)->kind != MEMORY_MANAGED)
        return sim_fail(cudaErrorInvalidValue, call, "The range is not within managed memory.");
    if (location.type == cudaMemLocationTypeDevice && sim_require_device(location.id, call))
        return cudaErrorInvalidDevice;
    return stream_find(stream, call) ? cudaSuccess : cudaErrorInvalidResourceHandle;
}

cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, cudaMemLocation location,
                                 UNUSED unsigned flags, cudaStream_t stream) {
    return hint(pointer, bytes, location, stream, __func__);
}

cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                          cudaMemLocation location) {
    bool ignores_location = advice <= cudaMemAdviseUnsetReadMostly;
    return hint(pointer, bytes, ignores_location ? (cudaMemLocation){0} : location, NULL, __func__);
}

cudaError_t cudaStreamAttachMemAsync(cudaStream_t stream, void *pointer, size_t bytes,
                                     unsigned flags) {
    (void)flags;
    return hint(pointer, bytes, (cudaMemLocation){0}, stream, __func__);
}

cudaError_t cudaDeviceReset(void) {
    if (context.device_count > 1)
        postponed_run();
    postponed_drop();
    error_enter_wait();
    error_reset();
    host_waits_for(NULL);
    LIST_FOR (region, context.memory.regions)
        if ((*region)->data && buffer_of(*region) && buffer_of(*region)->owner != OWNER_PROGRAM &&
            buffer_of(*region)->device == current_device)
            release(*region);
    module_reset();
    repeats_forget();
    streams_destroy_all();
    events_destroy_all();
    sim_device_forget_settings();
    return cudaSuccess;
}
