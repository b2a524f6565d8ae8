#include "runtime/conditions.h"

#include "runtime/device.h"
#include "runtime/error.h"
#include "runtime/postponed.h"

typedef struct {
    unsigned value, first_value;
    bool has_default;
} Condition;

static LIST(Condition) conditions; /* a handle is an index plus one */

static Condition *condition_of(cudaGraphConditionalHandle handle) {
    return handle - 1 < conditions.count ? &conditions.items[handle - 1] : NULL;
}

cudaError_t cudaGraphConditionalHandleCreate(cudaGraphConditionalHandle *handle, cudaGraph_t graph,
                                             unsigned first_value, unsigned flags) {
    if (sim_require_output(handle, __func__) || !graph_find(graph, false, __func__))
        return cudaErrorInvalidValue;
    *LIST_ADD(conditions) = (Condition){0, first_value, flags & cudaGraphCondAssignDefault};
    *handle = *LIST_ADD(graph->conditions) = conditions.count;
    return cudaSuccess;
}

cudaError_t conditional_describe(const cudaConditionalNodeParams *given, Conditional *node,
                                 const char *call) {
    unsigned most = given->type == cudaGraphCondTypeIf       ? 2
                    : given->type == cudaGraphCondTypeWhile  ? 1
                    : given->type == cudaGraphCondTypeSwitch ? UINT16_MAX
                                                             : 0;
    if (!condition_of(given->handle))
        return sim_fail(cudaErrorInvalidValue, call, "The condition's handle was never created.");
    if (given->size == 0 || given->size > most)
        return sim_fail(cudaErrorInvalidValue, call,
                        "A conditional node of this type cannot have %u bodies.", given->size);
    *node = (Conditional){given->handle, given->type, given->size, NULL};
    return cudaSuccess;
}

cudaError_t conditional_run(Stream *stream, const Conditional *node) {
    cudaError_t error = cudaSuccess;
    for (bool goes_on = true; goes_on && !error && !sim_sticky_error();) {
        postponed_run();
        unsigned value = condition_of(node->handle)->value;
        unsigned body = node->type == cudaGraphCondTypeSwitch ? value : !value;
        if (body < node->body_count)
            error = graph_run(node->bodies[body], stream);
        goes_on = node->type == cudaGraphCondTypeWhile && value;
    }
    return error;
}

void conditions_reset(const Graph *graph) {
    LIST_FOR (handle, graph->conditions) {
        postponed_run();
        Condition *condition = condition_of(*handle);
        if (condition->has_default)
            condition->value = condition->first_value;
    }
}

CallEnd conditions_serve(const Call *call) {
    Condition *condition = condition_of(call->arguments[0]);
    if (!condition) {
        sim_fail(cudaErrorInvalidValue, call->name, "The condition's handle was never created.");
        return CALL_ENDS_LAUNCH;
    }
    condition->value = (unsigned)call->arguments[1];
    return CALL_RETURNS;
}
