/* A piece of work for a stream, which is either run at once or kept in a graph. */
#pragma once

#include "runtime/copy.h"
#include "runtime/launch.h"

#include <cuda_runtime_api.h>

typedef struct {
    cudaGraphConditionalHandle handle;
    cudaGraphConditionalNodeType type;
    unsigned body_count;
    cudaGraph_t *bodies; /* NULL until it is in a graph */
} Conditional;

typedef struct Task {
    cudaGraphNodeType kind;
    SiteId site;
    union {
        KernelLaunch launch;
        Copy copy;
        Fill fill;
        cudaHostNodeParams callback;
        cudaGraph_t child;
        Conditional conditional;
        Region *region; /* that is allocated or freed */
    };
} Task;

/* Runs it, unless the stream is being captured. */
cudaError_t task_submit(Stream *stream, Task task);
cudaError_t task_run(Stream *stream, const Task *task);
/* A copy that owns a kernel's arguments, and the nodes of a child or a body. */
Task task_keep(Task task);
void task_release(Task *task);
