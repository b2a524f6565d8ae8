/* The C++ forms of the runtime's functions: typed pointers, symbols by name, kernels by name. */
#pragma once

#include <buglab/texels.h>
#include <cuda_runtime_api.h>

#define BUGLAB_SYMBOL(symbol) ((const void *)__builtin_addressof(symbol))

template <class T> BUGLAB_HOST cudaError_t cudaMalloc(T **pointer, size_t bytes) {
    return cudaMalloc((void **)pointer, bytes);
}

template <class T>
BUGLAB_HOST cudaError_t cudaMallocPitch(T **pointer, size_t *pitch, size_t width_bytes,
                                        size_t height) {
    return cudaMallocPitch((void **)pointer, pitch, width_bytes, height);
}

template <class T>
BUGLAB_HOST cudaError_t cudaMallocManaged(T **pointer, size_t bytes,
                                          unsigned flags = cudaMemAttachGlobal) {
    return cudaMallocManaged((void **)pointer, bytes, flags);
}

template <class T>
BUGLAB_HOST cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaStream_t stream) {
    return cudaMallocAsync((void **)pointer, bytes, stream);
}

template <class T>
BUGLAB_HOST cudaError_t cudaMallocHost(T **pointer, size_t bytes, unsigned flags = 0) {
    return flags ? cudaHostAlloc((void **)pointer, bytes, flags)
                 : (cudaMallocHost)((void **)pointer, bytes);
}

template <class T>
BUGLAB_HOST cudaError_t cudaHostAlloc(T **pointer, size_t bytes, unsigned flags) {
    return cudaHostAlloc((void **)pointer, bytes, flags);
}

template <class T>
BUGLAB_HOST cudaError_t cudaHostGetDevicePointer(T **device_pointer, void *host_pointer,
                                                 unsigned flags) {
    return cudaHostGetDevicePointer((void **)device_pointer, host_pointer, flags);
}

BUGLAB_HOST cudaError_t cudaEventCreate(cudaEvent_t *event, unsigned flags) {
    return cudaEventCreateWithFlags(event, flags);
}

template <class T>
BUGLAB_HOST cudaError_t cudaMallocFromPoolAsync(T **pointer, size_t bytes, cudaMemPool_t pool,
                                                cudaStream_t stream) {
    return cudaMallocFromPoolAsync((void **)pointer, bytes, pool, stream);
}

template <class T>
BUGLAB_HOST cudaError_t cudaMallocAsync(T **pointer, size_t bytes, cudaMemPool_t pool,
                                        cudaStream_t stream) {
    return cudaMallocFromPoolAsync((void **)pointer, bytes, pool, stream);
}

/* As CUDA 12 spells them. */
BUGLAB_HOST cudaMemLocation sim_location_of(int device) {
    return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice,
            device};
}

BUGLAB_HOST cudaError_t cudaMemPrefetchAsync(const void *pointer, size_t bytes, int device,
                                             cudaStream_t stream = 0) {
    return cudaMemPrefetchAsync(pointer, bytes, sim_location_of(device), 0, stream);
}

BUGLAB_HOST cudaError_t cudaMemAdvise(const void *pointer, size_t bytes, cudaMemoryAdvise advice,
                                      int device) {
    return cudaMemAdvise(pointer, bytes, advice, sim_location_of(device));
}

BUGLAB_HOST cudaError_t cudaGraphInstantiate(cudaGraphExec_t *runnable, cudaGraph_t graph,
                                             cudaGraphNode_t *, char *, size_t) {
    return cudaGraphInstantiate(runnable, graph, 0);
}

BUGLAB_HOST cudaError_t cudaGraphExecUpdate(cudaGraphExec_t runnable, cudaGraph_t graph,
                                            cudaGraphNode_t *node,
                                            cudaGraphExecUpdateResult *result) {
    cudaGraphExecUpdateResultInfo outcome = {};
    cudaError_t error = cudaGraphExecUpdate(runnable, graph, &outcome);
    if (node)
        *node = outcome.errorNode;
    if (result)
        *result = outcome.result;
    return error;
}

/* Only float and double have a SimReal, so only they take these two overloads. */
template <class T> struct SimReal {};
template <> struct SimReal<float> { typedef cudaError_t Error; };
template <> struct SimReal<double> { typedef cudaError_t Error; };

template <class T>
BUGLAB_HOST typename SimReal<T>::Error cudaMemset(void *pointer, T value, size_t bytes) {
    __cudaFillWithReal(value);
    return cudaMemset(pointer, (int)(unsigned char)(long long)value, bytes);
}

template <class T>
BUGLAB_HOST typename SimReal<T>::Error cudaMemsetAsync(void *pointer, T value, size_t bytes,
                                                       cudaStream_t stream = 0) {
    __cudaFillWithReal(value);
    return cudaMemsetAsync(pointer, (int)(unsigned char)(long long)value, bytes, stream);
}

template <class T> BUGLAB_HOST cudaChannelFormatDesc cudaCreateChannelDesc() {
    typedef typename SimTexel<T>::Channel Channel;
    int bits = 8 * sizeof(Channel), count = sizeof(T) / sizeof(Channel);
    return cudaCreateChannelDesc(bits, count > 1 ? bits : 0, count > 2 ? bits : 0,
                                 count > 3 ? bits : 0,
                                 (Channel)0.5 != 0          ? cudaChannelFormatKindFloat
                                 : (Channel)-1 < (Channel)1 ? cudaChannelFormatKindSigned
                                                            : cudaChannelFormatKindUnsigned);
}

template <class T>
BUGLAB_HOST cudaError_t cudaMemcpyToSymbol(const T &symbol, const void *from, size_t bytes,
                                           size_t offset = 0,
                                           cudaMemcpyKind kind = cudaMemcpyHostToDevice) {
    return cudaMemcpyToSymbol(BUGLAB_SYMBOL(symbol), from, bytes, offset, kind);
}

template <class T>
BUGLAB_HOST cudaError_t cudaMemcpyToSymbolAsync(const T &symbol, const void *from, size_t bytes,
                                                size_t offset = 0,
                                                cudaMemcpyKind kind = cudaMemcpyHostToDevice,
                                                cudaStream_t stream = 0) {
    return cudaMemcpyToSymbolAsync(BUGLAB_SYMBOL(symbol), from, bytes, offset, kind, stream);
}

template <class T>
BUGLAB_HOST cudaError_t cudaMemcpyFromSymbol(void *to, const T &symbol, size_t bytes,
                                             size_t offset = 0,
                                             cudaMemcpyKind kind = cudaMemcpyDeviceToHost) {
    return cudaMemcpyFromSymbol(to, BUGLAB_SYMBOL(symbol), bytes, offset, kind);
}

template <class T>
BUGLAB_HOST cudaError_t cudaMemcpyFromSymbolAsync(void *to, const T &symbol, size_t bytes,
                                                  size_t offset = 0,
                                                  cudaMemcpyKind kind = cudaMemcpyDeviceToHost,
                                                  cudaStream_t stream = 0) {
    return cudaMemcpyFromSymbolAsync(to, BUGLAB_SYMBOL(symbol), bytes, offset, kind, stream);
}

template <class T> BUGLAB_HOST cudaError_t cudaGetSymbolAddress(void **pointer, const T &symbol) {
    return cudaGetSymbolAddress(pointer, BUGLAB_SYMBOL(symbol));
}

template <class T> BUGLAB_HOST cudaError_t cudaGetSymbolSize(size_t *bytes, const T &symbol) {
    return cudaGetSymbolSize(bytes, BUGLAB_SYMBOL(symbol));
}

#undef BUGLAB_SYMBOL

template <class T>
BUGLAB_HOST cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes, T *kernel) {
    return cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <class T>
BUGLAB_HOST cudaError_t cudaFuncSetAttribute(T *kernel, cudaFuncAttribute attribute, int value) {
    return cudaFuncSetAttribute((const void *)kernel, attribute, value);
}

template <class T>
BUGLAB_HOST cudaError_t cudaFuncSetSharedMemConfig(T *kernel, cudaSharedMemConfig config) {
    return cudaFuncSetSharedMemConfig((const void *)kernel, config);
}

template <class T> BUGLAB_HOST cudaError_t cudaFuncSetCacheConfig(T *kernel, cudaFuncCache config) {
    return cudaFuncSetCacheConfig((const void *)kernel, config);
}

template <class T>
BUGLAB_HOST cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks, T kernel,
                                                                      int block_threads,
                                                                      size_t shared_bytes) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel,
                                                         block_threads, shared_bytes);
}

template <class T>
BUGLAB_HOST cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
    int *blocks, T kernel, int block_threads, size_t shared_bytes, unsigned flags) {
    return cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(
        blocks, (const void *)kernel, block_threads, shared_bytes, flags);
}

template <class T>
BUGLAB_HOST cudaError_t cudaOccupancyMaxPotentialBlockSize(int *min_grid_blocks, int *block_threads,
                                                           T kernel, size_t shared_bytes = 0,
                                                           int block_threads_limit = 0) {
    return cudaOccupancyMaxPotentialBlockSize(min_grid_blocks, block_threads, (const void *)kernel,
                                              shared_bytes, block_threads_limit);
}

template <class T, class SharedBytesFor>
BUGLAB_HOST cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMem(
    int *min_grid_blocks, int *block_threads, T kernel, SharedBytesFor shared_bytes_for,
    int block_threads_limit = 0) {
    int limit, processors, best_blocks = 0, best_threads = 0;
    cudaDeviceGetAttribute(&processors, cudaDevAttrMultiProcessorCount, 0);
    cudaDeviceGetAttribute(&limit, cudaDevAttrMaxThreadsPerBlock, 0);
    if (block_threads_limit > 0 && block_threads_limit < limit)
        limit = block_threads_limit;
    for (int threads = limit; threads > 0; threads = (threads - 1) / 32 * 32) {
        int blocks = 0;
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, kernel, threads,
                                                      shared_bytes_for(threads));
        if (blocks * threads > best_blocks * best_threads) {
            best_blocks = blocks;
            best_threads = threads;
        }
    }
    *min_grid_blocks = best_blocks * processors;
    *block_threads = best_threads;
    return cudaSuccess;
}

/* The only flag concerns a cache, which the simulator does not have. */
template <class T>
BUGLAB_HOST cudaError_t cudaOccupancyMaxPotentialBlockSizeWithFlags(int *min_grid_blocks,
                                                                    int *block_threads, T kernel,
                                                                    size_t shared_bytes = 0,
                                                                    int block_threads_limit = 0,
                                                                    unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSize(min_grid_blocks, block_threads, kernel, shared_bytes,
                                              block_threads_limit);
}

template <class T, class SharedBytesFor>
BUGLAB_HOST cudaError_t cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags(
    int *min_grid_blocks, int *block_threads, T kernel, SharedBytesFor shared_bytes_for,
    int block_threads_limit = 0, unsigned = 0) {
    return cudaOccupancyMaxPotentialBlockSizeVariableSMem(min_grid_blocks, block_threads, kernel,
                                                          shared_bytes_for, block_threads_limit);
}

template <class T>
BUGLAB_HOST cudaError_t cudaLaunchKernel(T *kernel, dim3 grid, dim3 block, void **arguments,
                                         size_t shared_bytes = 0, cudaStream_t stream = 0) {
    return cudaLaunchKernel((const void *)kernel, grid, block, arguments, shared_bytes, stream);
}

template <class T>
BUGLAB_HOST cudaError_t cudaLaunchCooperativeKernel(T *kernel, dim3 grid, dim3 block,
                                                    void **arguments, size_t shared_bytes = 0,
                                                    cudaStream_t stream = 0) {
    return cudaLaunchCooperativeKernel((const void *)kernel, grid, block, arguments, shared_bytes,
                                       stream);
}
