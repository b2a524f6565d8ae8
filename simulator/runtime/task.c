#include "runtime/task.h"

#include "runtime/capture.h"
#include "runtime/conditions.h"
#include "runtime/error.h"
#include "runtime/pools.h"
#include "runtime/threads.h"

#include <stdlib.h>

static void run_callback(Stream *stream, const Task *task) {
    operation_begin_at(stream, OPERATION_CALLBACK, "a host callback", task->site);
    task->callback.fn(task->callback.userData);
    operation_end();
    /* It may have woken or started a thread, in a way that the checks do not follow. */
    if (threads_exist)
        host_waits_for(stream_clock(stream));
}

/* Both count as a write, so that work which is not ordered with them is found. */
static void run_change_of_owner(Stream *stream, const Task *task) {
    Stretch whole = {task->region, (char *)task->region->base, task->region->bytes};
    if (!task->region->data)
        return;
    operation_begin_at(
        stream, OPERATION_COPY,
        task->kind == cudaGraphNodeTypeMemAlloc ? "cudaMallocAsync" : "cudaFreeAsync", task->site);
    range_touch(whole, true);
    if (buffer_of(task->region)->is_from_graph) {
        states_fill(whole, 0);
        pools_count_graph_memory(task->region, task->kind == cudaGraphNodeTypeMemAlloc);
    }
    operation_end();
}

cudaError_t task_run(Stream *stream, const Task *task) {
    switch (task->kind) {
    case cudaGraphNodeTypeKernel:
        return launch_run(stream, &task->launch, task->site);
    case cudaGraphNodeTypeMemcpy:
        return copy_run(stream, &task->copy, task->site);
    case cudaGraphNodeTypeMemset:
        return fill_run(stream, &task->fill, task->site);
    case cudaGraphNodeTypeGraph:
        return graph_run(task->child, stream);
    case cudaGraphNodeTypeConditional:
        return conditional_run(stream, &task->conditional);
    case cudaGraphNodeTypeHost:
        run_callback(stream, task);
        return cudaSuccess;
    case cudaGraphNodeTypeMemAlloc:
    case cudaGraphNodeTypeMemFree:
        run_change_of_owner(stream, task);
        return cudaSuccess;
    default:
        return cudaSuccess;
    }
}

cudaError_t task_submit(Stream *stream, Task task) {
    cudaError_t error = capture_admits_work(stream);
    if (error)
        return error;
    if (!stream->capture)
        return task_run(stream, &task);
    capture_add(stream, task);
    return cudaSuccess;
}

static void **keep_arguments(const KernelLaunch *launch) {
    const Variables *parameters = &launch->kernel->function->parameters;
    void **kept = zeroed(parameters->count + 1, sizeof *kept);
    for (size_t i = 0; i < parameters->count; i++) {
        size_t bytes = parameters->items[i]->bytes;
        kept[i] = memcpy(zeroed(bytes + 1, 1), launch->arguments[i], bytes);
    }
    return kept;
}

static cudaGraph_t *keep_bodies(const Conditional *node) {
    cudaGraph_t *kept = zeroed(node->body_count, sizeof(cudaGraph_t));
    for (unsigned i = 0; i < node->body_count; i++)
        kept[i] = node->bodies ? graph_clone(node->bodies[i]) : graph_new();
    return kept;
}

Task task_keep(Task task) {
    if (task.kind == cudaGraphNodeTypeKernel)
        task.launch.arguments = keep_arguments(&task.launch);
    if (task.kind == cudaGraphNodeTypeGraph)
        task.child = graph_clone(task.child);
    if (task.kind == cudaGraphNodeTypeConditional)
        task.conditional.bodies = keep_bodies(&task.conditional);
    return task;
}

void task_release(Task *task) {
    if (task->kind == cudaGraphNodeTypeKernel) {
        for (void **argument = task->launch.arguments; *argument; argument++)
            free(*argument);
        free(task->launch.arguments);
    }
    if (task->kind == cudaGraphNodeTypeGraph)
        graph_destroy(task->child);
    if (task->kind == cudaGraphNodeTypeConditional) {
        for (unsigned i = 0; i < task->conditional.body_count; i++)
            graph_destroy(task->conditional.bodies[i]);
        free(task->conditional.bodies);
    }
}
