#include "runtime/pools.h"

#include "checkers/table.h"
#include "runtime/allocations.h"
#include "runtime/capture.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/postponed.h"
#include "runtime/site.h"

typedef struct CUmemPoolHandle_st {
    int device;
    uint64_t attributes[cudaMemPoolAttrUsedMemHigh + 1];
    uint8_t access[SIM_MOST_DEVICES]; /* a cudaMemAccessFlags for each device */
} Pool;

static Pool *default_pools[SIM_MOST_DEVICES];
static Table live_pools;
static uint64_t graph_memory[SIM_MOST_DEVICES][cudaGraphMemAttrReservedMemHigh + 1];

static Pool *pool_new(int device) {
    Pool *pool = zeroed(1, sizeof *pool);
    *pool = (Pool){device, {0, true, true, true}};
    pool->access[device] = cudaMemAccessFlagsProtReadWrite;
    *table_at(&live_pools, (uintptr_t)pool) = true;
    return pool;
}

static cudaError_t require_pool(cudaMemPool_t pool, const char *call) {
    return pool && table_get(&live_pools, (uintptr_t)pool)
               ? cudaSuccess
               : sim_fail(cudaErrorInvalidValue, call,
                          "The pool was never created, or has been destroyed.");
}

static Pool *default_pool(int device) {
    if (!default_pools[device])
        default_pools[device] = pool_new(device);
    return default_pools[device];
}

cudaError_t cudaDeviceGetDefaultMemPool(cudaMemPool_t *pool, int device) {
    cudaError_t error = sim_require_device(device, __func__);
    if (error || (error = sim_require_output(pool, __func__)))
        return error;
    *pool = default_pool(device);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetMemPool(cudaMemPool_t *pool, int device) {
    return cudaDeviceGetDefaultMemPool(pool, device);
}

cudaError_t cudaMemPoolCreate(cudaMemPool_t *pool, const cudaMemPoolProps *properties) {
    if (!pool || !properties)
        return sim_require_output(NULL, __func__);
    if (properties->location.type != cudaMemLocationTypeDevice)
        sim_unsupported("a pool of host memory");
    cudaError_t error = sim_require_device(properties->location.id, __func__);
    *pool = error ? NULL : pool_new(properties->location.id);
    return error;
}

cudaError_t cudaMemPoolDestroy(cudaMemPool_t pool) {
    cudaError_t error = require_pool(pool, __func__);
    if (!error && pool == default_pools[pool->device])
        return sim_fail(cudaErrorInvalidValue, __func__, "A default pool cannot be destroyed.");
    if (!error)
        table_remove(&live_pools, (uintptr_t)pool);
    return error;
}

cudaError_t cudaMemPoolTrimTo(cudaMemPool_t pool, UNUSED size_t bytes_to_keep) {
    return require_pool(pool, __func__);
}

cudaError_t cudaMemPoolSetAccess(cudaMemPool_t pool, const cudaMemAccessDesc *grants,
                                 size_t count) {
    if (require_pool(pool, __func__) || (count && sim_require_output(grants, __func__)))
        return cudaErrorInvalidValue;
    postponed_run();
    for (const cudaMemAccessDesc *grant = grants; grant < grants + count; grant++) {
        if (sim_require_device(grant->location.id, __func__))
            return cudaErrorInvalidDevice;
        if (grant->location.id == pool->device && grant->flags != cudaMemAccessFlagsProtReadWrite)
            return sim_fail(cudaErrorInvalidDevice, __func__,
                            "A pool's own device keeps its access.");
        pool->access[grant->location.id] = (uint8_t)grant->flags;
    }
    return cudaSuccess;
}

cudaError_t cudaMemPoolGetAccess(cudaMemAccessFlags *flags, cudaMemPool_t pool,
                                 cudaMemLocation *location) {
    if (require_pool(pool, __func__) || sim_require_output(flags, __func__) ||
        sim_require_output(location, __func__))
        return cudaErrorInvalidValue;
    cudaError_t error = sim_require_device(location->id, __func__);
    if (!error)
        *flags = pool->access[location->id];
    return error;
}

/* 0, with the failure reported, if the call is wrong. */
static size_t attribute_bytes(cudaMemPool_t pool, cudaMemPoolAttr attribute, const void *value,
                              const char *call) {
    if (require_pool(pool, call) || sim_require_output(value, call))
        return 0;
    if (attribute < cudaMemPoolReuseFollowEventDependencies ||
        attribute > cudaMemPoolAttrUsedMemHigh)
        return !sim_fail(cudaErrorInvalidValue, call, "%d names no attribute", attribute);
    return attribute < cudaMemPoolAttrReleaseThreshold ? sizeof(int) : sizeof(uint64_t);
}

cudaError_t cudaMemPoolSetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value) {
    size_t bytes = attribute_bytes(pool, attribute, value, __func__);
    if (bytes)
        memcpy(&pool->attributes[attribute], value, bytes);
    return bytes ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaMemPoolGetAttribute(cudaMemPool_t pool, cudaMemPoolAttr attribute, void *value) {
    size_t bytes = attribute_bytes(pool, attribute, value, __func__);
    if (bytes && attribute > cudaMemPoolAttrReleaseThreshold)
        sim_unsupported("the statistics of a memory pool");
    if (bytes)
        memcpy(value, &pool->attributes[attribute], bytes);
    return bytes ? cudaSuccess : cudaErrorInvalidValue;
}

static cudaError_t allocate_on(cudaStream_t handle, const Pool *pool, void **pointer, size_t bytes,
                               const char *call) {
    Stream *stream = stream_find(handle, call);
    if (!stream)
        return cudaErrorInvalidResourceHandle;
    cudaError_t error = allocate_for_program(pointer, bytes, MEMORY_DEVICE, call);
    if (error || !*pointer)
        return error;
    Region *region = region_near(*pointer);
    Buffer *buffer = buffer_of(region);
    buffer->is_from_pool = true;
    buffer->is_from_graph = stream->capture != NULL;
    pool = pool ? pool : default_pool(stream->device);
    buffer->device = pool->device;
    buffer->pool_access = pool->access;
    return task_submit(stream, (Task){cudaGraphNodeTypeMemAlloc, site_here(), .region = region});
}

cudaError_t cudaMallocAsync(void **pointer, size_t bytes, cudaStream_t stream) {
    return allocate_on(stream, NULL, pointer, bytes, __func__);
}

cudaError_t cudaMallocFromPoolAsync(void **pointer, size_t bytes, cudaMemPool_t pool,
                                    cudaStream_t stream) {
    cudaError_t error = require_pool(pool, __func__);
    return error ? error : allocate_on(stream, pool, pointer, bytes, __func__);
}

/* These are the bytes asked for. A GPU may report more. */
void pools_count_graph_memory(const Region *region, bool is_in_use) {
    Buffer *buffer = buffer_of(region);
    uint64_t *bytes = graph_memory[buffer->device];
    if (buffer->is_used_by_graph != is_in_use)
        bytes[cudaGraphMemAttrUsedMemCurrent] += is_in_use ? region->bytes : -region->bytes;
    buffer->is_used_by_graph = is_in_use;
    for (int peak = cudaGraphMemAttrUsedMemHigh; peak <= cudaGraphMemAttrReservedMemHigh; peak++)
        bytes[peak] = larger(bytes[peak], bytes[cudaGraphMemAttrUsedMemCurrent]);
}

cudaError_t cudaDeviceGetGraphMemAttribute(int device, cudaGraphMemAttributeType attribute,
                                           void *value) {
    cudaError_t error = sim_require_device(device, __func__);
    if (error || (error = sim_require_output(value, __func__)))
        return error;
    if ((unsigned)attribute > cudaGraphMemAttrReservedMemHigh)
        return sim_fail(cudaErrorInvalidValue, __func__, "%d names no attribute", attribute);
    memcpy(value, &graph_memory[device][attribute], sizeof(uint64_t));
    return cudaSuccess;
}

cudaError_t cudaDeviceGraphMemTrim(int device) {
    cudaError_t error = sim_require_device(device, __func__);
    if (!error)
        graph_memory[device][cudaGraphMemAttrReservedMemCurrent] =
            graph_memory[device][cudaGraphMemAttrUsedMemCurrent];
    return error;
}
