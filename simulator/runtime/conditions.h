/* A graph's conditional nodes: bodies that run, or run again, as a kernel decides. */
#pragma once

#include "machine/machine.h"
#include "runtime/graph.h"

/* An error, with the failure reported, unless `given` describes a node. Its bodies start empty. */
cudaError_t conditional_describe(const cudaConditionalNodeParams *given, Conditional *node,
                                 const char *call);
cudaError_t conditional_run(Stream *stream, const Conditional *node);
/* As the graph is launched, gives its conditions their default values. */
void conditions_reset(const Graph *graph);
/* cudaGraphSetConditional. */
CallEnd conditions_serve(const Call *call);
