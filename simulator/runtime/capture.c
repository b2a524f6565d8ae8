#include "runtime/capture.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/graph.h"

#include <pthread.h>
#include <stdlib.h>

/* It is never freed, since an event may still name it. */
struct Capture {
    Graph *graph;           /* NULL once it has ended */
    LIST(Stream *) streams; /* the first began it */
    cudaStreamCaptureMode mode;
    pthread_t thread;
    bool is_invalid;
    bool is_graph_lent; /* by the program, */
    size_t first_node;  /* with this many nodes in it already */
    Capture *next;
};

static Capture *captures; /* that are running */

bool capture_is_running(const Capture *capture) {
    return capture && capture->graph;
}

static cudaError_t invalidate(Capture *capture, cudaError_t error, const char *call,
                              const char *why) {
    capture->is_invalid = true;
    return sim_fail(error, call, "%s", why);
}

static cudaError_t admit_legacy_use(const Stream *stream, const char *call) {
    for (Capture *capture = captures; capture && stream->is_legacy; capture = capture->next)
        LIST_FOR (member, capture->streams)
            if (!((*member)->flags & cudaStreamNonBlocking) && (*member)->device == stream->device)
                return invalidate(capture, cudaErrorStreamCaptureImplicit, call,
                                  "It uses the default stream, which would wait for a stream that "
                                  "is being captured.");
    return cudaSuccess;
}

cudaError_t capture_admits_work(Stream *stream) {
    if (stream->capture && stream->capture->is_invalid)
        return error_record(cudaErrorStreamCaptureInvalidated);
    return admit_legacy_use(stream, "a launch or copy");
}

cudaError_t capture_admits_wait(Stream *stream, const char *call) {
    Capture *capture = stream ? stream->capture : captures;
    while (!stream && capture && capture->streams.items[0]->device != current_device)
        capture = capture->next;
    if (capture)
        return invalidate(capture, cudaErrorStreamCaptureUnsupported, call,
                          "It would wait for work that is only being captured, and has not run.");
    return stream ? admit_legacy_use(stream, call) : cudaSuccess;
}

cudaError_t capture_admits_unsafe(const char *call) {
    for (Capture *capture = captures; capture; capture = capture->next)
        if (capture->mode != cudaStreamCaptureModeRelaxed &&
            pthread_equal(capture->thread, pthread_self()))
            return invalidate(capture, cudaErrorStreamCaptureUnsupported, call,
                              "It is not allowed while a stream is being captured.");
    return cudaSuccess;
}

void capture_add(Stream *stream, Task task) {
    Node *node =
        graph_add(stream->capture->graph, task, stream->last_nodes.items, stream->last_nodes.count);
    stream->last_nodes.count = 0;
    *LIST_ADD(stream->last_nodes) = node;
}

static void join(Stream *stream, Capture *capture) {
    stream->capture = capture;
    stream->last_nodes.count = 0;
    *LIST_ADD(capture->streams) = stream;
}

cudaError_t capture_follow(Stream *stream, Capture *capture, const Nodes *nodes) {
    const char *call = "cudaStreamWaitEvent";
    if (!capture)
        return invalidate(stream->capture, cudaErrorStreamCaptureIsolation, call,
                          "The stream is being captured, and the event was recorded outside that "
                          "capture.");
    if (stream->is_legacy)
        return invalidate(capture, cudaErrorStreamCaptureImplicit, call,
                          "The default stream cannot join a capture.");
    if (stream->capture && stream->capture != capture)
        return invalidate(capture, cudaErrorStreamCaptureMerge, call,
                          "The stream and the event are in different captures.");
    if (!stream->capture)
        join(stream, capture);
    nodes_add(&stream->last_nodes, nodes->items, nodes->count);
    return cudaSuccess;
}

static cudaError_t begin(cudaStream_t stream, Graph *lent, cudaStreamCaptureMode mode,
                         const char *call) {
    REQUIRE_LIVE_CONTEXT();
    Stream *found = stream_find(stream, call);
    if (!found)
        return cudaErrorInvalidResourceHandle;
    if (found->is_legacy)
        return sim_fail(cudaErrorStreamCaptureUnsupported, call,
                        "The default stream cannot be captured.");
    if (found->capture)
        return sim_fail(cudaErrorIllegalState, call, "The stream is being captured already.");
    Capture *capture = zeroed(1, sizeof *capture);
    *capture = (Capture){.graph = lent ? lent : graph_new(),
                         .is_graph_lent = lent,
                         .first_node = lent ? lent->nodes.count : 0,
                         .mode = mode,
                         .thread = pthread_self(),
                         .next = captures};
    join(found, captures = capture);
    return cudaSuccess;
}

cudaError_t cudaStreamBeginCapture(cudaStream_t stream, cudaStreamCaptureMode mode) {
    return begin(stream, NULL, mode, __func__);
}

cudaError_t cudaStreamBeginCaptureToGraph(cudaStream_t stream, cudaGraph_t graph,
                                          const cudaGraphNode_t *dependencies,
                                          const cudaGraphEdgeData *edges, size_t count,
                                          cudaStreamCaptureMode mode) {
    graph_refuse_edge_data(edges);
    if (!graph_has_nodes(graph, dependencies, count, __func__))
        return cudaErrorInvalidValue;
    cudaError_t error = begin(stream, graph, mode, __func__);
    if (!error)
        nodes_add(&stream_find(stream, __func__)->last_nodes, dependencies, count);
    return error;
}

cudaError_t cudaStreamUpdateCaptureDependencies(cudaStream_t stream, cudaGraphNode_t *dependencies,
                                                const cudaGraphEdgeData *edges, size_t count,
                                                unsigned flags) {
    graph_refuse_edge_data(edges);
    Stream *found = stream_find(stream, __func__);
    if (!found)
        return cudaErrorInvalidResourceHandle;
    if (!found->capture)
        return sim_fail(cudaErrorIllegalState, __func__, "The stream is not being captured.");
    if (!graph_has_nodes(found->capture->graph, dependencies, count, __func__))
        return cudaErrorInvalidValue;
    if (flags == cudaStreamSetCaptureDependencies)
        found->last_nodes.count = 0;
    nodes_add(&found->last_nodes, dependencies, count);
    return cudaSuccess;
}

/* Whether every node leads to one that the first stream's next work would follow. */
static bool is_joined(const Capture *capture) {
    bool *is_followed = zeroed(capture->graph->nodes.count + 1, 1);
    LIST_FOR (node, capture->streams.items[0]->last_nodes)
        is_followed[(*node)->index] = true;
    LIST_FOR (node, capture->graph->nodes)
        LIST_FOR (before, (*node)->dependencies)
            is_followed[(*before)->index] = true;
    bool are_all = !memchr(is_followed + capture->first_node, false,
                           capture->graph->nodes.count - capture->first_node);
    free(is_followed);
    return are_all;
}

static void end(Capture *capture) {
    Capture **link = &captures;
    while (*link != capture)
        link = &(*link)->next;
    *link = capture->next;
    LIST_FOR (member, capture->streams)
        (*member)->capture = NULL;
    free(capture->streams.items);
    capture->graph = NULL;
}

cudaError_t cudaStreamEndCapture(cudaStream_t stream, cudaGraph_t *graph) {
    Stream *found = stream_find(stream, __func__);
    if (!found)
        return cudaErrorInvalidResourceHandle;
    Capture *capture = found->capture;
    if (!capture)
        return sim_fail(cudaErrorIllegalState, __func__, "The stream is not being captured.");
    if (capture->streams.items[0] != found)
        return invalidate(capture, cudaErrorStreamCaptureUnmatched, __func__,
                          "The capture was begun in another stream.");
    cudaError_t error = capture->is_invalid ? error_record(cudaErrorStreamCaptureInvalidated)
                        : is_joined(capture)
                            ? cudaSuccess
                            : sim_fail(cudaErrorStreamCaptureUnjoined, __func__,
                                       "Another stream has joined the capture, and this one has "
                                       "not waited for its last work.");
    if (graph)
        *graph = error ? NULL : capture->graph;
    if ((error || !graph) && !capture->is_graph_lent)
        graph_destroy(capture->graph);
    end(capture);
    return error;
}

cudaError_t cudaStreamGetCaptureInfo(cudaStream_t stream, cudaStreamCaptureStatus *status,
                                     unsigned long long *id, cudaGraph_t *graph,
                                     const cudaGraphNode_t **last_nodes,
                                     const cudaGraphEdgeData **edges, size_t *count) {
    const Stream *found = stream_find(stream, __func__);
    if (!found || sim_require_output(status, __func__))
        return found ? cudaErrorInvalidValue : cudaErrorInvalidResourceHandle;
    const Capture *capture = found->capture;
    *status = !capture              ? cudaStreamCaptureStatusNone
              : capture->is_invalid ? cudaStreamCaptureStatusInvalidated
                                    : cudaStreamCaptureStatusActive;
    if (capture && id)
        *id = (uintptr_t)capture;
    if (capture && graph)
        *graph = capture->graph;
    if (capture && last_nodes)
        *last_nodes = found->last_nodes.items;
    if (capture && edges)
        *edges = NULL;
    if (capture && count)
        *count = found->last_nodes.count;
    return cudaSuccess;
}

cudaError_t cudaStreamIsCapturing(cudaStream_t stream, cudaStreamCaptureStatus *status) {
    return cudaStreamGetCaptureInfo(stream, status, NULL, NULL, NULL, NULL, NULL);
}
