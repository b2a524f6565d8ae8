/* A launch, from its request in launch_calls.c to its run. */
#pragma once

#include "runtime/module.h"
#include "runtime/stream.h"

#include <cuda_runtime_api.h>

typedef struct {
    const Kernel *kernel;
    dim3 grid, block;
    size_t shared_bytes;
    void **arguments;
    bool is_cooperative;
} KernelLaunch;

WireOperation launch_operation(const KernelLaunch *launch, SiteId site);
/* An error, with the failure reported, if a GPU would refuse it. */
cudaError_t launch_check(const KernelLaunch *launch, SiteId site);
/* The same for a graph's node. */
cudaError_t launch_describe(const cudaKernelNodeParams *node, KernelLaunch *launch,
                            const char *call);
/* What a launch that failed leaves unwritten needs no finding of its own. */
void launch_excuse(const KernelLaunch *launch);
/* Runs the kernel, and then those that it launched. */
cudaError_t launch_run(Stream *stream, const KernelLaunch *launch, SiteId site);
/* The kernel alone, as the running operation. For `must_watch`, see repeats.h. */
void launch_run_in_operation(const KernelLaunch *launch, bool must_watch);
