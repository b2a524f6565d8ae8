/* Graphs: tasks with the order between them. */
#pragma once

#include "runtime/task.h"

typedef struct CUgraph_st Graph;

struct CUgraphNode_st {
    Task task;
    Nodes dependencies;
    const Graph *graph;
    size_t index;
};

/* A cudaGraphExec_t is a graph too: a copy, which nothing but an update changes. */
struct CUgraph_st {
    Nodes nodes;
    bool is_runnable;
    LIST(cudaGraphConditionalHandle) conditions;
    LIST(Stream *) branches; /* for the nodes that may run beside others */
};

Graph *graph_new(void);
Graph *graph_clone(const Graph *graph);
void graph_destroy(Graph *graph);
Node *graph_add(Graph *graph, Task task, Node *const *dependencies, size_t count);
/* Both give NULL, with the failure reported, for a handle that is not a live one. */
Graph *graph_find(const void *handle, bool is_runnable, const char *call);
Node *graph_find_node(cudaGraphNode_t handle, const char *call);
/* Whether they are all nodes of that live graph. If not, the failure is reported. */
bool graph_has_nodes(cudaGraph_t graph, const cudaGraphNode_t *nodes, size_t count,
                     const char *call);
/* Ends the program as `unsupported` unless `edges` is NULL. */
void graph_refuse_edge_data(const cudaGraphEdgeData *edges);
void nodes_add(Nodes *into, Node *const *nodes, size_t count);

/* graph_run.c */
cudaError_t graph_run(Graph *graph, Stream *stream);
