// Capture, graphs that are built by hand, and updates.
#include "show.h"

__global__ void scale_and_add(int *value, int factor, int term) {
    *value = *value * factor + term;
}

__global__ void sum(int *values) {
    values[2] = values[0] + values[1];
}

static void count_call(void *count) {
    ++*(int *)count;
}

static size_t count_nodes(cudaGraph_t graph) {
    size_t count = 0;
    cudaGraphGetNodes(graph, NULL, &count);
    return count;
}

static cudaGraph_t capture_fork(cudaStream_t first, cudaStream_t second, int *values, int term) {
    cudaEvent_t event;
    cudaGraph_t graph;
    cudaEventCreate(&event);
    cudaStreamBeginCapture(first, cudaStreamCaptureModeGlobal);
    cudaMemsetAsync(values, 0, 3 * sizeof(int), first);
    cudaEventRecord(event, first);
    cudaStreamWaitEvent(second, event);
    scale_and_add<<<1, 1, 0, first>>>(values, 1, term);
    scale_and_add<<<1, 1, 0, second>>>(values + 1, 1, 20);
    cudaEventRecord(event, second);
    cudaStreamWaitEvent(first, event);
    sum<<<1, 1, 0, first>>>(values);
    cudaStreamEndCapture(first, &graph);
    cudaEventDestroy(event);
    return graph;
}

static void captured(cudaStream_t first, cudaStream_t second, int *values) {
    cudaMemset(values, 1, 3 * sizeof(int));
    cudaGraph_t graph = capture_fork(first, second, values, 3);
    EXPECT(4, count_nodes(graph));
    EXPECT(0x01010101, fetched(values + 2));
    cudaGraphExec_t runnable;
    cudaGraphInstantiate(&runnable, graph, 0);
    cudaGraphDestroy(graph);
    cudaGraphLaunch(runnable, first);
    cudaGraphLaunch(runnable, second);
    EXPECT(23, fetched(values + 2));

    cudaGraphExecUpdateResultInfo outcome;
    graph = capture_fork(first, second, values, 5);
    EXPECT(cudaSuccess, cudaGraphExecUpdate(runnable, graph, &outcome));
    cudaGraphLaunch(runnable, first);
    EXPECT(25, fetched(values + 2));
    cudaGraphNode_t extra;
    cudaGraphAddEmptyNode(&extra, graph, NULL, 0);
    EXPECT(cudaErrorGraphExecUpdateFailure, cudaGraphExecUpdate(runnable, graph, &outcome));
    EXPECT(cudaGraphExecUpdateErrorTopologyChanged, outcome.result);
    cudaGetLastError();
    cudaGraphDestroy(graph);
    cudaGraphExecDestroy(runnable);
}

static void built_by_hand(cudaStream_t stream, int *values) {
    cudaGraph_t graph;
    cudaGraphNode_t fill, kernel, copy, callback;
    int factor = 3, term = 1, calls = 0;
    void *arguments[] = {&values, &factor, &term};
    cudaMemsetParams sevens = {values, 0, 7, sizeof(int), 3, 1};
    cudaKernelNodeParams launch = {(void *)scale_and_add, 1, 1, 0, arguments, NULL};
    cudaHostNodeParams count = {count_call, &calls};
    cudaGraphCreate(&graph, 0);
    cudaGraphAddMemcpyNode1D(&copy, graph, NULL, 0, values + 1, values, sizeof(int),
                             cudaMemcpyDeviceToDevice);
    cudaGraphAddMemsetNode(&fill, graph, NULL, 0, &sevens);
    cudaGraphAddKernelNode(&kernel, graph, &fill, 1, &launch);
    cudaGraphAddDependencies(graph, &kernel, &copy, NULL, 1);
    cudaGraphAddHostNode(&callback, graph, &copy, 1, &count);
    term = 2;

    cudaGraphExec_t runnable;
    cudaGraphInstantiate(&runnable, graph, 0);
    cudaGraphLaunch(runnable, stream);
    EXPECT(22, fetched(values + 1));
    cudaGraphExecKernelNodeSetParams(runnable, kernel, &launch);
    cudaGraphLaunch(runnable, stream);
    cudaStreamSynchronize(stream);
    EXPECT(23, fetched(values + 1));
    EXPECT(2, calls);
    cudaGraphExecDestroy(runnable);
    cudaGraphDestroy(graph);
}

static void with_own_memory(cudaStream_t stream, int *values) {
    cudaGraph_t graph;
    cudaGraphExec_t runnable;
    int *temporary;
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaMallocAsync(&temporary, sizeof(int), stream);
    cudaMemsetAsync(temporary, 0, sizeof(int), stream);
    scale_and_add<<<1, 1, 0, stream>>>(temporary, 1, 9);
    cudaMemcpyAsync(values, temporary, sizeof(int), cudaMemcpyDeviceToDevice, stream);
    cudaFreeAsync(temporary, stream);
    cudaStreamEndCapture(stream, &graph);
    EXPECT(5, count_nodes(graph));
    cudaGraphInstantiate(&runnable, graph, 0);
    cudaGraphLaunch(runnable, stream);
    cudaGraphLaunch(runnable, stream);
    EXPECT(9, fetched(values));
    cudaGraphExecDestroy(runnable);
    cudaGraphDestroy(graph);

    size_t bytes = 0;
    cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrReservedMemCurrent, &bytes);
    EXPECT(true, bytes >= sizeof(int));
    cudaDeviceGraphMemTrim(0);
    cudaDeviceGetGraphMemAttribute(0, cudaGraphMemAttrReservedMemCurrent, &bytes);
    EXPECT(0, bytes);
}

int main() {
    cudaStream_t first, second;
    cudaStreamCreate(&first);
    cudaStreamCreate(&second);
    Numbers<int> values(3);
    captured(first, second, values);
    built_by_hand(first, values);
    with_own_memory(first, values);
}
