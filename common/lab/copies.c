/* The ceiling of a round trip: the inputs go up and the outputs come down, and nothing is computed.
   On a quiet host two long copies are the fastest way. On a busy one, it can be paced chunks, or a
   kernel's own loads and stores. */
#include "device/instruments.h"
#include "lab/lab.h"
#include "problem/task.h"

#include <stdlib.h>

struct copies {
    struct transfers transfers;
    cudaStream_t inward, outward;
    cudaEvent_t started;
};

static void queue_piece(const struct work *work, bool upwards, size_t n, size_t pieces)
{
    const struct copies *const copies = work->state;
    for (size_t i = 0; i < work->task->array_count; i++) {
        const struct gpulab_array *const array = &work->task->arrays[i];
        const size_t bytes = array_bytes(array), length = chunk_length(bytes, pieces);
        const size_t start = n * length;
        if (start >= bytes)
            continue;
        char *const host = (char *)work->host[i] + start;
        char *const device = (char *)work->device[i] + start;
        const size_t piece = smaller(length, bytes - start);
        if (upwards && array->use == GPULAB_INPUT)
            CUDA_CHECK(
                cudaMemcpyAsync(device, host, piece, cudaMemcpyHostToDevice, copies->inward));
        if (!upwards && array->use == GPULAB_OUTPUT)
            CUDA_CHECK(
                cudaMemcpyAsync(host, device, piece, cudaMemcpyDeviceToHost, copies->outward));
    }
}

/* Each piece starts down when its counterpart starts up, so neither direction runs ahead. */
static void by_engines(const struct work *work, const struct route *route)
{
    const struct copies *const copies = work->state;
    for (size_t n = 0; n < route->chunks; n++) {
        if (n > 0) {
            CUDA_CHECK(cudaEventRecord(copies->started, copies->inward));
            CUDA_CHECK(cudaStreamWaitEvent(copies->outward, copies->started, 0));
        }
        queue_piece(work, true, n, route->chunks);
        queue_piece(work, false, n, route->chunks);
    }
    CUDA_CHECK(cudaDeviceSynchronize());
}

static void by_kernel(const struct work *work, const struct route *route)
{
    const struct copies *const copies = work->state;
    CUDA_CHECK(instruments_move(copies->transfers, route->blocks, work->stream));
    CUDA_CHECK(cudaStreamSynchronize(work->stream));
}

static const struct route routes[] = {
    {by_engines, 1, 0, "one long copy for each array"},
    {by_engines, 16, 0, "copies in 16 paced chunks"},
    {by_kernel, 1, 16, "a kernel of 16 blocks"},
    {by_kernel, 1, 64, "a kernel of 64 blocks"},
    {by_kernel, 1, 1024, "a kernel of 1024 blocks"},
};

static struct transfer transfer_of(const struct work *work, size_t i)
{
    const struct gpulab_array *const array = &work->task->arrays[i];
    void *mapped = NULL;
    CUDA_CHECK(cudaHostGetDevicePointer(&mapped, work->host[i], 0));
    return array->use == GPULAB_INPUT
               ? (struct transfer){work->device[i], mapped, array_bytes(array)}
               : (struct transfer){mapped, work->device[i], array_bytes(array)};
}

const char *create_copies(struct work *work)
{
    const struct gpulab_task *const task = work->task;
    assert(task->array_count <= MOST_TRANSFERS);
    struct copies *const copies = work->state = allocate(1, sizeof *copies);
    for (size_t i = 0; i < task->array_count; i++) {
        assert(task->arrays[i].use == GPULAB_INPUT || task->arrays[i].use == GPULAB_OUTPUT);
        copies->transfers.each[i] = transfer_of(work, i);
    }
    CUDA_CHECK(cudaStreamCreate(&copies->inward));
    CUDA_CHECK(cudaStreamCreate(&copies->outward));
    CUDA_CHECK(cudaEventCreateWithFlags(&copies->started, cudaEventDisableTiming));
    race_routes(work, routes, COUNT_OF(routes));
    return NULL;
}

void destroy_copies(struct work *work)
{
    struct copies *const copies = work->state;
    CUDA_CHECK(cudaEventDestroy(copies->started));
    CUDA_CHECK(cudaStreamDestroy(copies->outward));
    CUDA_CHECK(cudaStreamDestroy(copies->inward));
    free(copies);
}
