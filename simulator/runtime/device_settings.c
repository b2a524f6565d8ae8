/* Flags, limits and cache preferences of the card and of each kernel. They are remembered so that
 * they can be read back; only a kernel's shared-memory limit changes what a program may do. */
#include "runtime/device.h"
#include "runtime/error.h"

#include <cuda_runtime_api.h>

enum { LIMIT_COUNT = cudaLimitPersistingL2CacheSize + 1 };

/* Registers are not simulated. This is the most a thread can use at full occupancy. */
enum { ASSUMED_REGISTERS = 32 };

typedef struct {
    unsigned flags;
    size_t limits[LIMIT_COUNT];
    cudaFuncCache cache;
} Settings;

#define DEFAULT_SETTINGS                                                                           \
    {                                                                                              \
        .limits = {                                                                                \
            [cudaLimitStackSize] = 1024,                                                           \
            [cudaLimitPrintfFifoSize] = 8650752,                                                   \
            [cudaLimitMallocHeapSize] = 8 << 20,                                                   \
            [cudaLimitDevRuntimePendingLaunchCount] = 2048,                                        \
            [cudaLimitMaxL2FetchGranularity] = 64                                                  \
        }                                                                                          \
    }

static Settings settings = DEFAULT_SETTINGS;

void sim_device_forget_settings(void) {
    settings = (Settings)DEFAULT_SETTINGS;
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
    unsigned schedule = flags & cudaDeviceScheduleMask;
    if (flags & ~cudaDeviceMask || schedule & (schedule - 1))
        return sim_fail(cudaErrorInvalidValue, __func__, "0x%x is not a valid set of flags", flags);
    settings.flags = flags;
    return cudaSuccess;
}

cudaError_t cudaGetDeviceFlags(unsigned *flags) {
    if (flags)
        *flags = settings.flags | cudaDeviceMapHost;
    return sim_require_output(flags, __func__);
}

static cudaError_t require_limit(cudaLimit limit, const char *call) {
    if ((unsigned)limit < LIMIT_COUNT)
        return cudaSuccess;
    return sim_fail(cudaErrorInvalidValue, call, "%d names no limit", limit);
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
    cudaError_t error = require_limit(limit, __func__);
    if (!error)
        settings.limits[limit] = value;
    return error;
}

cudaError_t cudaDeviceGetLimit(size_t *value, cudaLimit limit) {
    if (!value)
        return sim_require_output(value, __func__);
    cudaError_t error = require_limit(limit, __func__);
    if (!error)
        *value = settings.limits[limit];
    return error;
}

static cudaError_t require_cache_config(cudaFuncCache config, const char *call) {
    if ((unsigned)config <= cudaFuncCachePreferEqual)
        return cudaSuccess;
    return sim_fail(cudaErrorInvalidValue, call, "%d names no cache configuration", config);
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache config) {
    cudaError_t error = require_cache_config(config, __func__);
    if (!error)
        settings.cache = config;
    return error;
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache *config) {
    if (config)
        *config = settings.cache;
    return sim_require_output(config, __func__);
}

/* Banks are four bytes wide on every current card, whatever a program asks for. */
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig config) {
    if ((unsigned)config > cudaSharedMemBankSizeEightByte)
        return sim_fail(cudaErrorInvalidValue, __func__, "%d names no bank size", config);
    return cudaSuccess;
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig *config) {
    if (config)
        *config = cudaSharedMemBankSizeFourByte;
    return sim_require_output(config, __func__);
}

size_t kernel_dynamic_shared_limit(const Kernel *kernel) {
    size_t usual = sim_device.sharedMemPerBlock;
    return kernel->dynamic_shared_limit          ? kernel->dynamic_shared_limit
           : kernel->static_shared_bytes < usual ? usual - kernel->static_shared_bytes
                                                 : 0;
}

cudaError_t cudaFuncSetSharedMemConfig(const void *kernel, cudaSharedMemConfig config) {
    return module_kernel(kernel, __func__) ? cudaDeviceSetSharedMemConfig(config)
                                           : cudaErrorInvalidDeviceFunction;
}

cudaError_t cudaFuncSetCacheConfig(const void *kernel, cudaFuncCache config) {
    return module_kernel(kernel, __func__) ? require_cache_config(config, __func__)
                                           : cudaErrorInvalidDeviceFunction;
}

cudaError_t cudaFuncSetAttribute(const void *kernel, cudaFuncAttribute attribute, int value) {
    Kernel *entry = module_kernel(kernel, __func__);
    if (!entry)
        return cudaErrorInvalidDeviceFunction;
    switch (attribute) {
    case cudaFuncAttributeMaxDynamicSharedMemorySize:
        if ((size_t)value > sim_device.sharedMemPerBlockOptin - entry->static_shared_bytes)
            return sim_fail(
                cudaErrorInvalidValue, __func__,
                "it asks for %d bytes of shared memory, and a block can have at most %zu", value,
                sim_device.sharedMemPerBlockOptin - entry->static_shared_bytes);
        entry->dynamic_shared_limit = (size_t)value;
        return cudaSuccess;
    case cudaFuncAttributePreferredSharedMemoryCarveout:
        if (value < cudaSharedmemCarveoutDefault || value > cudaSharedmemCarveoutMaxShared)
            return sim_fail(cudaErrorInvalidValue, __func__, "%d is not a percentage", value);
        entry->carveout = value;
        return cudaSuccess;
    }
    return sim_fail(cudaErrorInvalidValue, __func__, "%d names no attribute", attribute);
}

cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, const void *kernel) {
    if (!attributes)
        return sim_require_output(attributes, __func__);
    Kernel *entry = module_kernel(kernel, __func__);
    if (!entry)
        return cudaErrorInvalidDeviceFunction;
    *attributes = (cudaFuncAttributes){
        .sharedSizeBytes = entry->static_shared_bytes,
        .maxThreadsPerBlock = entry->function->most_threads ? (int)entry->function->most_threads
                                                            : sim_device.maxThreadsPerBlock,
        .numRegs = ASSUMED_REGISTERS,
        .ptxVersion = entry->architecture,
        .binaryVersion = 10 * sim_device.major + sim_device.minor,
        .maxDynamicSharedSizeBytes = (int)kernel_dynamic_shared_limit(entry),
        .preferredShmemCarveout = entry->carveout,
    };
    return cudaSuccess;
}
