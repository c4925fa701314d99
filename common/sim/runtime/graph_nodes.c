#include "graph_nodes.h"

#include "arrays.h"
#include "callbacks.h"
#include "entry.h"
#include "launches.h"
#include "registry.h"
#include "transfer.h"

cudaError_t kernel_node_command(struct command **made,
                                const struct cudaKernelNodeParams *parameters)
{
    REQUIRE(parameters);
    if (parameters->extra)
        unsupported(call_site(), "a kernel node whose arguments are in `extra`");
    return launch_command(made,
                          &(struct launch_request){parameters->func, parameters->gridDim,
                                                   parameters->blockDim, parameters->kernelParams,
                                                   .shared_bytes = parameters->sharedMemBytes});
}

cudaError_t copy_node_command(struct command **made, const struct cudaMemcpy3DParms *parameters)
{
    struct span target, source;
    TRY(spans_of_3d_copy(&target, &source, parameters));
    return copy_command(made, target, source, parameters->kind);
}

cudaError_t fill_node_command(struct command **made, const struct cudaMemsetParams *parameters)
{
    REQUIRE(parameters);
    const unsigned bytes = parameters->elementSize;
    REQUIRE(bytes == 1 || bytes == 2 || bytes == 4);
    const size_t width = parameters->width * bytes, height = parameters->height;
    return fill_command(
        made, pitched_span(parameters->dst, height > 1 ? parameters->pitch : width, width, height),
        parameters->value, bytes);
}

cudaError_t host_node_command(struct command **made, const struct cudaHostNodeParams *parameters)
{
    REQUIRE(parameters);
    return host_command(made, parameters->fn, parameters->userData);
}

cudaError_t replace_command(struct CUgraphNode_st *node, struct command *command)
{
    if (!node || node_type(node) != command->type) {
        command_drop(command);
        return refuse(cudaErrorInvalidValue);
    }
    command_drop(node->command);
    node->command = command;
    return cudaSuccess;
}

cudaError_t cudaGraphCreate(cudaGraph_t *graph, unsigned flags)
{
    BEGIN_CALL();
    REQUIRE(graph && flags == 0);
    *graph = graph_create();
    return cudaSuccess;
}

static cudaError_t refuse_with_memory_nodes(cudaGraph_t graph)
{
    const struct node_list *const all = &graph_named(graph)->all;
    for (size_t i = 0; i < all->count; i++) {
        const enum cudaGraphNodeType type = node_type(all->nodes[i]);
        if (type == cudaGraphNodeTypeMemAlloc || type == cudaGraphNodeTypeMemFree) {
            warn(call_site(),
                 "%s fails: a graph that allocates or frees cannot be copied, or lose any part.",
                 call.name);
            return refuse(cudaErrorNotSupported);
        }
    }
    return cudaSuccess;
}

cudaError_t cudaGraphClone(cudaGraph_t *clone, cudaGraph_t graph)
{
    BEGIN_CALL();
    REQUIRE(clone && graph);
    TRY(refuse_with_memory_nodes(graph));
    *clone = graph_clone(graph);
    return cudaSuccess;
}

cudaError_t cudaGraphDestroy(cudaGraph_t graph)
{
    BEGIN_CALL();
    REQUIRE(graph);
    graph_destroy(graph_named(graph));
    return cudaSuccess;
}

/* ---- Adding nodes ---- */

static bool are_in(cudaGraph_t graph, const cudaGraphNode_t *nodes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!nodes || !node_list_has(&graph->all, nodes[i]))
            return false;
    return true;
}

cudaError_t add_node(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                     size_t count, struct command *command)
{
    if (!node || !graph || !are_in(graph_named(graph), after, count)) {
        command_drop(command);
        return refuse(cudaErrorInvalidValue);
    }
    *node = graph_add(graph, command, after, count);
    return cudaSuccess;
}

cudaError_t cudaGraphAddEmptyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                  const cudaGraphNode_t *after, size_t count)
{
    BEGIN_CALL();
    return add_node(node, graph, after, count, NULL);
}

cudaError_t cudaGraphAddChildGraphNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                       const cudaGraphNode_t *after, size_t count,
                                       cudaGraph_t child)
{
    BEGIN_CALL();
    REQUIRE(child && child != graph);
    TRY(refuse_with_memory_nodes(child));
    TRY(add_node(node, graph, after, count, NULL));
    (*node)->child = graph_clone(graph_named(child));
    return cudaSuccess;
}

cudaError_t cudaGraphAddMemcpyNode1D(cudaGraphNode_t *node, cudaGraph_t graph,
                                     const cudaGraphNode_t *after, size_t count, void *target,
                                     const void *source, size_t bytes, enum cudaMemcpyKind kind)
{
    BEGIN_CALL();
    struct command *command = NULL;
    TRY(copy_command(&command, plain_span(target, bytes), plain_span(source, bytes), kind));
    return add_node(node, graph, after, count, command);
}

cudaError_t cudaGraphAddKernelNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const struct cudaKernelNodeParams *parameters)
{
    BEGIN_CALL();
    struct command *command = NULL;
    TRY(kernel_node_command(&command, parameters));
    return add_node(node, graph, after, count, command);
}

cudaError_t cudaGraphAddMemcpyNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const struct cudaMemcpy3DParms *parameters)
{
    BEGIN_CALL();
    struct command *command = NULL;
    TRY(copy_node_command(&command, parameters));
    return add_node(node, graph, after, count, command);
}

cudaError_t cudaGraphAddMemsetNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                   const cudaGraphNode_t *after, size_t count,
                                   const struct cudaMemsetParams *parameters)
{
    BEGIN_CALL();
    struct command *command = NULL;
    TRY(fill_node_command(&command, parameters));
    return add_node(node, graph, after, count, command);
}

cudaError_t cudaGraphAddHostNode(cudaGraphNode_t *node, cudaGraph_t graph,
                                 const cudaGraphNode_t *after, size_t count,
                                 const struct cudaHostNodeParams *parameters)
{
    BEGIN_CALL();
    struct command *command = NULL;
    TRY(host_node_command(&command, parameters));
    return add_node(node, graph, after, count, command);
}

cudaError_t cudaGraphAddNode(cudaGraphNode_t *node, cudaGraph_t graph, const cudaGraphNode_t *after,
                             const cudaGraphEdgeData *edges, size_t count,
                             struct cudaGraphNodeParams *parameters)
{
    if (built_with_cuda_12()) { /* which has no data on edges, so the rest come one place earlier */
        parameters = (struct cudaGraphNodeParams *)count; /* NOLINT(*int-to-ptr) */
        count = (size_t)edges;
    }
    REQUIRE(parameters);
    switch (parameters->type) {
    case cudaGraphNodeTypeKernel:
        return cudaGraphAddKernelNode(node, graph, after, count, &parameters->kernel);
    case cudaGraphNodeTypeMemcpy:
        return cudaGraphAddMemcpyNode(node, graph, after, count, &parameters->memcpy.copyParams);
    case cudaGraphNodeTypeMemset:
        return cudaGraphAddMemsetNode(node, graph, after, count, &parameters->memset);
    case cudaGraphNodeTypeHost:
        return cudaGraphAddHostNode(node, graph, after, count, &parameters->host);
    case cudaGraphNodeTypeGraph:
        return cudaGraphAddChildGraphNode(node, graph, after, count, parameters->graph.graph);
    case cudaGraphNodeTypeEmpty:
        return cudaGraphAddEmptyNode(node, graph, after, count);
    case cudaGraphNodeTypeMemAlloc:
        return cudaGraphAddMemAllocNode(node, graph, after, count, &parameters->alloc);
    case cudaGraphNodeTypeMemFree:
        return cudaGraphAddMemFreeNode(node, graph, after, count, parameters->free.dptr);
    default:
        unsupported(host_site(), "an event, a semaphore or a condition as a node of a graph");
    }
}

/* ---- Changing them ---- */

cudaError_t cudaGraphKernelNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaKernelNodeParams *parameters)
{
    BEGIN_CALL();
    struct command *command = NULL;
    TRY(kernel_node_command(&command, parameters));
    return replace_command(node_named(node), command);
}

cudaError_t cudaGraphMemcpyNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaMemcpy3DParms *parameters)
{
    BEGIN_CALL();
    struct command *command = NULL;
    TRY(copy_node_command(&command, parameters));
    return replace_command(node_named(node), command);
}

cudaError_t cudaGraphMemsetNodeSetParams(cudaGraphNode_t node,
                                         const struct cudaMemsetParams *parameters)
{
    BEGIN_CALL();
    struct command *command = NULL;
    TRY(fill_node_command(&command, parameters));
    return replace_command(node_named(node), command);
}

cudaError_t cudaGraphHostNodeSetParams(cudaGraphNode_t node,
                                       const struct cudaHostNodeParams *parameters)
{
    BEGIN_CALL();
    struct command *command = NULL;
    TRY(host_node_command(&command, parameters));
    return replace_command(node_named(node), command);
}

cudaError_t cudaGraphDestroyNode(cudaGraphNode_t node)
{
    BEGIN_CALL();
    TRY(refuse_with_memory_nodes(node_named(node)->graph));
    node_destroy(node);
    return cudaSuccess;
}

/* The last argument comes one place earlier in CUDA 12, which has no data on edges. */
static size_t edge_count(const cudaGraphEdgeData *edges, size_t count)
{
    return built_with_cuda_12() ? (size_t)edges : count;
}

cudaError_t cudaGraphAddDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                     const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                     size_t count)
{
    BEGIN_CALL();
    count = edge_count(edges, count);
    REQUIRE(are_in(graph_named(graph), from, count) && are_in(graph, to, count));
    for (size_t i = 0; i < count; i++) {
        REQUIRE(from[i] != to[i] && !node_list_has(&to[i]->after, from[i]));
        node_list_add(&to[i]->after, from[i]);
    }
    return cudaSuccess;
}

cudaError_t cudaGraphRemoveDependencies(cudaGraph_t graph, const cudaGraphNode_t *from,
                                        const cudaGraphNode_t *to, const cudaGraphEdgeData *edges,
                                        size_t count)
{
    BEGIN_CALL();
    count = edge_count(edges, count);
    REQUIRE(are_in(graph_named(graph), from, count) && are_in(graph, to, count));
    TRY(refuse_with_memory_nodes(graph));
    for (size_t i = 0; i < count; i++) {
        REQUIRE(node_list_has(&to[i]->after, from[i]));
        node_list_remove(&to[i]->after, from[i]);
    }
    return cudaSuccess;
}
