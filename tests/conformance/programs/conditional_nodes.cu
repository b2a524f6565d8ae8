// Conditional nodes, and capture into a graph that already exists.
#include "show.h"

__global__ void decide(cudaGraphConditionalHandle handle, const int *value) {
    cudaGraphSetConditional(handle, *value);
}

__global__ void append(int *trace, int digit) {
    *trace = *trace * 10 + digit;
}

__global__ void count_down(cudaGraphConditionalHandle handle, int *value) {
    cudaGraphSetConditional(handle, --*value > 0);
}

static cudaStream_t stream;
static int *value, *trace;

static void run(const char *label, cudaGraph_t graph) {
    cudaGraphExec_t runnable;
    TRY(cudaGraphInstantiate(&runnable, graph, 0));
    for (int start = 0; start < 4; start++) {
        cudaMemcpy(value, &start, sizeof start, cudaMemcpyHostToDevice);
        cudaMemset(trace, 0, sizeof *trace);
        cudaGraphLaunch(runnable, stream);
        printf("%s from %d: %d\n", label, start, fetched(trace));
    }
    cudaGraphExecDestroy(runnable);
    cudaGraphDestroy(graph);
}

// A kernel decides, body i appends i + 1, and a last kernel appends 9.
static void choose(const char *label, cudaGraphConditionalNodeType type, unsigned bodies) {
    cudaGraph_t graph;
    cudaGraphNode_t node;
    cudaStreamCaptureStatus status;
    const cudaGraphNode_t *latest;
    size_t count;
    cudaGraphNodeParams given = {cudaGraphNodeTypeConditional};
    cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
    cudaStreamGetCaptureInfo(stream, &status, NULL, &graph);
    cudaGraphConditionalHandleCreate(&given.conditional.handle, graph);
    decide<<<1, 1, 0, stream>>>(given.conditional.handle, value);
    cudaStreamGetCaptureInfo(stream, &status, NULL, NULL, &latest, NULL, &count);
    given.conditional.type = type;
    given.conditional.size = bodies;
    cudaGraphAddNode(&node, graph, latest, NULL, count, &given);
    cudaStreamUpdateCaptureDependencies(stream, &node, NULL, 1, cudaStreamSetCaptureDependencies);
    append<<<1, 1, 0, stream>>>(trace, 9);
    cudaStreamEndCapture(stream, &graph);
    for (unsigned body = 0; body < bodies; body++) {
        cudaStreamBeginCaptureToGraph(stream, given.conditional.phGraph_out[body], NULL, NULL, 0,
                                      cudaStreamCaptureModeGlobal);
        append<<<1, 1, 0, stream>>>(trace, (int)body + 1);
        if (type == cudaGraphCondTypeWhile)
            count_down<<<1, 1, 0, stream>>>(given.conditional.handle, value);
        cudaStreamEndCapture(stream, NULL);
    }
    run(label, graph);
}

// Its condition starts true in every launch.
static void loop_at_least_once() {
    cudaGraph_t graph;
    cudaGraphNode_t loop, first, second;
    cudaGraphNodeParams given = {cudaGraphNodeTypeConditional}, kernel = {cudaGraphNodeTypeKernel};
    cudaGraphCreate(&graph, 0);
    cudaGraphConditionalHandleCreate(&given.conditional.handle, graph, 1,
                                     cudaGraphCondAssignDefault);
    given.conditional.type = cudaGraphCondTypeWhile;
    given.conditional.size = 1;
    TRY(cudaGraphAddNode(&loop, graph, NULL, NULL, 0, &given));
    int digit = 7;
    void *appending[] = {&trace, &digit}, *counting[] = {&given.conditional.handle, &value};
    kernel.kernel.gridDim = kernel.kernel.blockDim = 1;
    kernel.kernel.func = (void *)append;
    kernel.kernel.kernelParams = appending;
    cudaGraphAddNode(&first, given.conditional.phGraph_out[0], NULL, NULL, 0, &kernel);
    kernel.kernel.func = (void *)count_down;
    kernel.kernel.kernelParams = counting;
    cudaGraphAddNode(&second, given.conditional.phGraph_out[0], &first, NULL, 1, &kernel);
    run("do", graph);
}

int main() {
    cudaStreamCreate(&stream);
    Numbers<int> numbers(2);
    value = numbers;
    trace = value + 1;
    choose("if", cudaGraphCondTypeIf, 1);
    choose("if and else", cudaGraphCondTypeIf, 2);
    choose("switch", cudaGraphCondTypeSwitch, 3);
    choose("while", cudaGraphCondTypeWhile, 1);
    loop_at_least_once();
}
