/* Instantiating, updating and launching graphs. */
#include "runtime/conditions.h"
#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/site.h"

#include <stdlib.h>

/* A node in one launch of its graph. */
typedef struct {
    enum { NOT_SEEN, IS_OPEN, IS_SORTED } state;
    Stream *stream; /* that it ran on, until a later node takes that over */
    QueueClock done;
} Visit;

/* Puts each node after its dependencies. False if they form a circle. */
static bool sort_from(Node *node, Visit *visits, Nodes *order) {
    Visit *visit = &visits[node->index];
    if (visit->state != NOT_SEEN)
        return visit->state == IS_SORTED;
    visit->state = IS_OPEN;
    LIST_FOR (before, node->dependencies)
        if (!sort_from(*before, visits, order))
            return false;
    visit->state = IS_SORTED;
    *LIST_ADD(*order) = node;
    return true;
}

static bool sort_nodes(const Graph *graph, Nodes *order) {
    Visit *visits = zeroed(graph->nodes.count, sizeof *visits);
    bool is_sorted = true;
    LIST_FOR (node, graph->nodes)
        is_sorted = is_sorted && sort_from(*node, visits, order);
    free(visits);
    return is_sorted;
}

/* A chain of nodes is a stream. So the checks of streams find the nodes that lack an edge. */
static Stream *stream_for(const Node *node, Visit *visits, Graph *graph, size_t *branches_used) {
    LIST_FOR (before, node->dependencies) {
        Stream *stream = visits[(*before)->index].stream;
        visits[(*before)->index].stream = NULL;
        if (stream)
            return stream;
    }
    if (*branches_used == graph->branches.count)
        *LIST_ADD(graph->branches) = stream_new(cudaStreamNonBlocking);
    return graph->branches.items[(*branches_used)++];
}

cudaError_t graph_run(Graph *graph, Stream *stream) {
    Nodes order = {0};
    sort_nodes(graph, &order);
    conditions_reset(graph);
    Visit *visits = zeroed(graph->nodes.count, sizeof *visits);
    size_t branches_used = 0;
    cudaError_t first_error = cudaSuccess;
    LIST_FOR (node, order) {
        Visit *visit = &visits[(*node)->index];
        Stream *branch = visit->stream = stream_for(*node, visits, graph, &branches_used);
        branch->device = stream->device;
        queue_clock_join(stream_clock(branch), stream_clock(stream));
        LIST_FOR (before, (*node)->dependencies)
            queue_clock_join(stream_clock(branch), &visits[(*before)->index].done);
        cudaError_t error = task_run(branch, &(*node)->task);
        first_error = first_error ? first_error : error;
        queue_clock_join(&visit->done, stream_clock(branch));
    }
    for (size_t i = 0; i < graph->nodes.count; i++) {
        queue_clock_join(stream_clock(stream), &visits[i].done);
        queue_clock_clear(&visits[i].done);
    }
    stream_take_turn(stream);
    free(visits);
    free(order.items);
    return first_error;
}

cudaError_t cudaGraphInstantiate(cudaGraphExec_t *runnable, cudaGraph_t graph,
                                 UNUSED unsigned long long flags) {
    REQUIRE_LIVE_CONTEXT();
    if (sim_require_output(runnable, __func__) || !graph_find(graph, false, __func__))
        return cudaErrorInvalidValue;
    Nodes order = {0};
    bool is_sorted = sort_nodes(graph, &order);
    free(order.items);
    if (!is_sorted)
        return sim_fail(cudaErrorInvalidValue, __func__, "The graph's dependencies form a circle.");
    Graph *copy = graph_clone(graph);
    copy->is_runnable = true;
    *runnable = (cudaGraphExec_t)copy;
    return cudaSuccess;
}

cudaError_t cudaGraphInstantiateWithFlags(cudaGraphExec_t *runnable, cudaGraph_t graph,
                                          unsigned long long flags) {
    return cudaGraphInstantiate(runnable, graph, flags);
}

cudaError_t cudaGraphExecDestroy(cudaGraphExec_t runnable) {
    Graph *graph = graph_find(runnable, true, __func__);
    if (graph)
        graph_destroy(graph);
    return graph ? cudaSuccess : cudaErrorInvalidValue;
}

cudaError_t cudaGraphUpload(cudaGraphExec_t runnable, cudaStream_t stream) {
    return !graph_find(runnable, true, __func__) ? cudaErrorInvalidValue
           : !stream_find(stream, __func__)      ? cudaErrorInvalidResourceHandle
                                                 : cudaSuccess;
}

cudaError_t cudaGraphLaunch(cudaGraphExec_t runnable, cudaStream_t stream) {
    REQUIRE_LIVE_CONTEXT();
    Graph *graph = graph_find(runnable, true, __func__);
    Stream *found = graph ? stream_find(stream, __func__) : NULL;
    if (!found)
        return graph ? cudaErrorInvalidResourceHandle : cudaErrorInvalidValue;
    /* Launches of one graph never overlap. */
    LIST_FOR (branch, graph->branches)
        queue_clock_join(stream_clock(found), stream_clock(*branch));
    return task_submit(found, (Task){cudaGraphNodeTypeGraph, site_here(), .child = graph});
}

static void replace_task(Node *node, Task task) {
    Task kept = task_keep(task);
    task_release(&node->task);
    node->task = kept;
}

static cudaGraphExecUpdateResult compare_nodes(const Node *old, const Node *given) {
    if (old->task.kind != given->task.kind)
        return cudaGraphExecUpdateErrorNodeTypeChanged;
    bool is_alike = old->dependencies.count == given->dependencies.count;
    for (size_t i = 0; is_alike && i < old->dependencies.count; i++)
        is_alike = old->dependencies.items[i]->index == given->dependencies.items[i]->index;
    return is_alike ? cudaGraphExecUpdateSuccess : cudaGraphExecUpdateErrorTopologyChanged;
}

/* Programs try an update and instantiate anew if it fails, so a failure is no finding. */
cudaError_t cudaGraphExecUpdate(cudaGraphExec_t runnable, cudaGraph_t graph,
                                cudaGraphExecUpdateResultInfo *outcome) {
    REQUIRE_LIVE_CONTEXT();
    Graph *old = graph_find(runnable, true, __func__);
    if (!old || !graph_find(graph, false, __func__) || sim_require_output(outcome, __func__))
        return cudaErrorInvalidValue;
    *outcome = (cudaGraphExecUpdateResultInfo){0};
    if (old->nodes.count != graph->nodes.count)
        outcome->result = cudaGraphExecUpdateErrorTopologyChanged;
    for (size_t i = 0; i < old->nodes.count && !outcome->result; i++)
        if ((outcome->result = compare_nodes(old->nodes.items[i], graph->nodes.items[i])))
            outcome->errorNode = graph->nodes.items[i];
    if (outcome->result)
        return error_record(cudaErrorGraphExecUpdateFailure);
    for (size_t i = 0; i < old->nodes.count; i++)
        replace_task(old->nodes.items[i], graph->nodes.items[i]->task);
    old->conditions.count = 0;
    LIST_FOR (handle, graph->conditions)
        *LIST_ADD(old->conditions) = *handle;
    return cudaSuccess;
}

/* Sets the task of the node in `graph` that stands where `node` does in its own. */
static cudaError_t set_task(const Graph *graph, const Node *node, Task task, const char *call) {
    if (node->index >= graph->nodes.count ||
        graph->nodes.items[node->index]->task.kind != task.kind)
        return sim_fail(cudaErrorInvalidValue, call,
                        "The node is of another type, or is not from this graph.");
    task.site = site_here();
    replace_task(graph->nodes.items[node->index], task);
    return cudaSuccess;
}

static cudaError_t set_launch(const Graph *graph, const Node *node,
                              const cudaKernelNodeParams *launch, const char *call) {
    Task task = {cudaGraphNodeTypeKernel};
    cudaError_t error = launch_describe(launch, &task.launch, call);
    return error ? error : set_task(graph, node, task, call);
}

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node, const cudaKernelNodeParams *launch) {
    return graph_find_node(node, __func__) ? set_launch(node->graph, node, launch, __func__)
                                           : cudaErrorInvalidValue;
}

cudaError_t cudaGraphExecKernelNodeSetParams(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                             const cudaKernelNodeParams *launch) {
    const Graph *graph = graph_find(runnable, true, __func__);
    return graph && graph_find_node(node, __func__) ? set_launch(graph, node, launch, __func__)
                                                    : cudaErrorInvalidValue;
}

cudaError_t cudaGraphExecMemcpyNodeSetParams1D(cudaGraphExec_t runnable, cudaGraphNode_t node,
                                               void *to, const void *from, size_t bytes,
                                               cudaMemcpyKind kind) {
    const Graph *graph = graph_find(runnable, true, __func__);
    if (!graph || !graph_find_node(node, __func__))
        return cudaErrorInvalidValue;
    Task task = {cudaGraphNodeTypeMemcpy,
                 .copy = {"a graph's copy", to, from, bytes, kind, .rows = 1}};
    cudaError_t error = copy_check(&task.copy);
    return error ? error : set_task(graph, node, task, __func__);
}
