/* Building graphs, and asking about them. */
#include "runtime/graph.h"

#include "checkers/table.h"
#include "runtime/allocations.h"
#include "runtime/conditions.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/site.h"

#include <stdlib.h>

static Table live_graphs, live_nodes;

void nodes_add(Nodes *into, Node *const *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        bool is_there = false;
        LIST_FOR (node, *into)
            is_there |= *node == nodes[i];
        if (!is_there)
            *LIST_ADD(*into) = nodes[i];
    }
}

Graph *graph_new(void) {
    Graph *graph = zeroed(1, sizeof *graph);
    *table_at(&live_graphs, (uintptr_t)graph) = true;
    return graph;
}

Node *graph_add(Graph *graph, Task task, Node *const *dependencies, size_t count) {
    Node *node = zeroed(1, sizeof *node);
    *node = (Node){.task = task_keep(task), .graph = graph, .index = graph->nodes.count};
    nodes_add(&node->dependencies, dependencies, count);
    *table_at(&live_nodes, (uintptr_t)node) = true;
    return *LIST_ADD(graph->nodes) = node;
}

Graph *graph_clone(const Graph *graph) {
    Graph *clone = graph_new();
    for (size_t i = 0; i < graph->nodes.count; i++)
        graph_add(clone, graph->nodes.items[i]->task, NULL, 0);
    for (size_t i = 0; i < clone->nodes.count; i++)
        LIST_FOR (before, graph->nodes.items[i]->dependencies)
            *LIST_ADD(clone->nodes.items[i]->dependencies) = clone->nodes.items[(*before)->index];
    LIST_FOR (handle, graph->conditions)
        *LIST_ADD(clone->conditions) = *handle;
    return clone;
}

/* The graph's own memory is kept, so that a stale handle never names a newer one. */
void graph_destroy(Graph *graph) {
    LIST_FOR (node, graph->nodes) {
        table_remove(&live_nodes, (uintptr_t)*node);
        task_release(&(*node)->task);
        free((*node)->dependencies.items);
        free(*node);
    }
    LIST_FOR (branch, graph->branches)
        stream_free(*branch);
    free(graph->nodes.items);
    free(graph->branches.items);
    free(graph->conditions.items);
    table_remove(&live_graphs, (uintptr_t)graph);
}

Graph *graph_find(const void *handle, bool is_runnable, const char *call) {
    Graph *graph = handle && table_get(&live_graphs, (uintptr_t)handle) ? (Graph *)handle : NULL;
    if (graph && graph->is_runnable == is_runnable)
        return graph;
    sim_fail(cudaErrorInvalidValue, call, "The graph was never %s, or has been destroyed.",
             is_runnable ? "instantiated" : "created");
    return NULL;
}

Node *graph_find_node(cudaGraphNode_t handle, const char *call) {
    if (handle && table_get(&live_nodes, (uintptr_t)handle))
        return handle;
    sim_fail(cudaErrorInvalidValue, call, "The node is in no graph that still exists.");
    return NULL;
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, UNUSED unsigned flags) {
    if (graph)
        *graph = graph_new();
    return sim_require_output(graph, __func__);
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph) {
    if (!graph_find(graph, false, __func__))
        return cudaErrorInvalidValue;
    if (clone)
        *clone = graph_clone(graph);
    return sim_require_output(clone, __func__);
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph) {
    if (!graph_find(graph, false, __func__))
        return cudaErrorInvalidValue;
    graph_destroy(graph);
    return cudaSuccess;
}

static cudaError_t list_nodes(cudaGraph_t graph, bool only_roots, cudaGraphNode_t *nodes,
                              size_t *count, const char *call) {
    if (!graph_find(graph, false, call) || sim_require_output(count, call))
        return cudaErrorInvalidValue;
    size_t room = nodes ? *count : SIZE_MAX;
    if (nodes)
        memset(nodes, 0, room * sizeof(cudaGraphNode_t));
    *count = 0;
    LIST_FOR (node, graph->nodes) {
        if (*count == room || (only_roots && (*node)->dependencies.count))
            continue;
        if (nodes)
            nodes[*count] = *node;
        ++*count;
    }
    return cudaSuccess;
}

cudaError_t cudaGraphGetNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return list_nodes(graph, false, nodes, count, __func__);
}

cudaError_t cudaGraphGetRootNodes(cudaGraph_t graph, cudaGraphNode_t *nodes, size_t *count) {
    return list_nodes(graph, true, nodes, count, __func__);
}

cudaError_t cudaGraphNodeGetType(cudaGraphNode_t node, cudaGraphNodeType *type) {
    if (!graph_find_node(node, __func__) || sim_require_output(type, __func__))
        return cudaErrorInvalidValue;
    *type = node->task.kind;
    return cudaSuccess;
}

bool graph_has_nodes(cudaGraph_t graph, const cudaGraphNode_t *nodes, size_t count,
                     const char *call) {
    if (!graph_find(graph, false, call))
        return false;
    for (size_t i = 0; i < count; i++) {
        if (!graph_find_node(nodes ? nodes[i] : NULL, call))
            return false;
        if (nodes && nodes[i]->graph != graph)
            return !sim_fail(cudaErrorInvalidValue, call, "A dependency is in another graph.");
    }
    return true;
}

void graph_refuse_edge_data(const cudaGraphEdgeData *edges) {
    if (edges)
        sim_unsupported("a graph's edge data");
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                     size_t count) {
    graph_refuse_edge_data(edges);
    if (!graph_has_nodes(graph, from, count, __func__) ||
        !graph_has_nodes(graph, to, count, __func__))
        return cudaErrorInvalidValue;
    for (size_t i = 0; i < count; i++)
        nodes_add(&to[i]->dependencies, &from[i], 1);
    return cudaSuccess;
}

static cudaError_t add_node(SIM_NEW_NODE, Task task, const char *call) {
    if (sim_require_output(node, call) || !graph_has_nodes(graph, dependencies, count, call))
        return cudaErrorInvalidValue;
    task.site = site_here();
    *node = graph_add(graph, task, dependencies, count);
    return cudaSuccess;
}

#define ADD_NODE(type, ...)                                                                        \
    add_node(node, graph, dependencies, count, (Task){cudaGraphNodeType##type, __VA_ARGS__},       \
             __func__)

cudaError_t cudaGraphAddKernelNode(SIM_NEW_NODE, const cudaKernelNodeParams *launch) {
    KernelLaunch described;
    cudaError_t error = launch_describe(launch, &described, __func__);
    return error ? error : ADD_NODE(Kernel, .launch = described);
}

cudaError_t cudaGraphAddMemcpyNode(SIM_NEW_NODE, const cudaMemcpy3DParms *copy) {
    Copy described = {.call = "a graph's copy"};
    cudaError_t error = copy_describe_box(copy, &described);
    if (error || (error = copy_check(&described)))
        return error;
    return ADD_NODE(Memcpy, .copy = described);
}

cudaError_t cudaGraphAddMemcpyNode1D(SIM_NEW_NODE, void *to, const void *from, size_t bytes,
                                     cudaMemcpyKind kind) {
    Copy described = {"a graph's copy", to, from, bytes, kind, .rows = 1};
    cudaError_t error = copy_check(&described);
    return error ? error : ADD_NODE(Memcpy, .copy = described);
}

cudaError_t cudaGraphAddMemsetNode(SIM_NEW_NODE, const cudaMemsetParams *fill) {
    if (!fill || (fill->elementSize != 1 && fill->elementSize != 2 && fill->elementSize != 4))
        return sim_fail(cudaErrorInvalidValue, __func__, "An element must have 1, 2 or 4 bytes.");
    Fill described = {"a graph's memset",
                      {fill->dst, fill->width * fill->elementSize, fill->height, fill->pitch},
                      fill->value,
                      fill->elementSize};
    cudaError_t error = fill_check(&described);
    return error ? error : ADD_NODE(Memset, .fill = described);
}

cudaError_t cudaGraphAddHostNode(SIM_NEW_NODE, const cudaHostNodeParams *callback) {
    if (!callback || !callback->fn)
        return sim_fail(cudaErrorInvalidValue, __func__, "The function is null.");
    return ADD_NODE(Host, .callback = *callback);
}

cudaError_t cudaGraphAddChildGraphNode(SIM_NEW_NODE, cudaGraph_t child) {
    return graph_find(child, false, __func__) ? ADD_NODE(Graph, .child = child)
                                              : cudaErrorInvalidValue;
}

cudaError_t cudaGraphAddEmptyNode(SIM_NEW_NODE) {
    return ADD_NODE(Empty, .site = 0);
}

cudaError_t cudaGraphAddMemAllocNode(SIM_NEW_NODE, cudaMemAllocNodeParams *allocation) {
    if (!allocation || !allocation->bytesize)
        return sim_fail(cudaErrorInvalidValue, __func__, "It is asked for no memory.");
    cudaError_t error =
        allocate_for_program(&allocation->dptr, allocation->bytesize, MEMORY_DEVICE, __func__);
    if (error)
        return error;
    Region *region = region_near(allocation->dptr);
    buffer_of(region)->is_from_pool = buffer_of(region)->is_from_graph = true;
    return ADD_NODE(MemAlloc, .region = region);
}

cudaError_t cudaGraphAddMemFreeNode(SIM_NEW_NODE, void *pointer) {
    Region *region = region_holding(pointer, 1);
    if (!region || !buffer_of(region)->is_from_graph)
        return sim_fail(cudaErrorInvalidValue, __func__, "No graph has allocated this memory.");
    return ADD_NODE(MemFree, .region = region);
}

static cudaError_t add_conditional(SIM_NEW_NODE, cudaConditionalNodeParams *given,
                                   const char *call) {
    Task task = {cudaGraphNodeTypeConditional};
    cudaError_t error = conditional_describe(given, &task.conditional, call);
    if (error || (error = add_node(node, graph, dependencies, count, task, call)))
        return error;
    given->phGraph_out = (*node)->task.conditional.bodies;
    return cudaSuccess;
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph,
                             const cudaGraphNode_t *dependencies, const cudaGraphEdgeData *edges,
                             size_t count, cudaGraphNodeParams *given) {
    graph_refuse_edge_data(edges);
    if (sim_require_output(given, __func__))
        return cudaErrorInvalidValue;
    switch (given->type) {
    case cudaGraphNodeTypeKernel:
        return cudaGraphAddKernelNode(node, graph, dependencies, count, &given->kernel);
    case cudaGraphNodeTypeMemcpy:
        return cudaGraphAddMemcpyNode(node, graph, dependencies, count, &given->memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
        return cudaGraphAddMemsetNode(node, graph, dependencies, count, &given->memset);
    case cudaGraphNodeTypeHost:
        return cudaGraphAddHostNode(node, graph, dependencies, count, &given->host);
    case cudaGraphNodeTypeGraph:
        return cudaGraphAddChildGraphNode(node, graph, dependencies, count, given->graph.graph);
    case cudaGraphNodeTypeEmpty:
        return cudaGraphAddEmptyNode(node, graph, dependencies, count);
    case cudaGraphNodeTypeMemAlloc:
        return cudaGraphAddMemAllocNode(node, graph, dependencies, count, &given->alloc);
    case cudaGraphNodeTypeMemFree:
        return cudaGraphAddMemFreeNode(node, graph, dependencies, count, given->free.dptr);
    case cudaGraphNodeTypeConditional:
        return add_conditional(node, graph, dependencies, count, &given->conditional, __func__);
    default:
        sim_unsupported("a graph's nodes for events and semaphores");
    }
}

cudaError_t cudaGraphKernelNodeGetParams(cudaGraphNode_t node, cudaKernelNodeParams *launch) {
    if (!graph_find_node(node, __func__) || sim_require_output(launch, __func__))
        return cudaErrorInvalidValue;
    if (node->task.kind != cudaGraphNodeTypeKernel)
        return sim_fail(cudaErrorInvalidValue, __func__, "The node is not a kernel's.");
    const KernelLaunch *own = &node->task.launch;
    *launch = (cudaKernelNodeParams){(void *)own->kernel->stub, own->grid, own->block,
                                     (unsigned)own->shared_bytes, own->arguments};
    return cudaSuccess;
}
