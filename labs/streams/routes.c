/* Three more ways there and back. Either direction can be left to a copy engine or to the kernel.
   A copy engine moves bytes more efficiently but pauses between chunks; a kernel needs no chunks.
 */
#include "variants.h"

static float *mapped(void *pinned)
{
    void *on_device = NULL;
    CUDA_CHECK(cudaHostGetDevicePointer(&on_device, pinned, 0));
    return on_device;
}

/* The kernel does both directions. */
void zero_copy(const struct work *work, const struct route *route)
{
    CUDA_CHECK(launch_square_over_link(mapped(work->host[IN]), mapped(work->host[OUT]), work->size,
                                       route->blocks, work->stream));
    CUDA_CHECK(cudaStreamSynchronize(work->stream));
}

/* Copy engines do both. A stream for each step, not for each chunk, keeps every engine's queue
   full and in order however many chunks there are. */
void relay(const struct work *work, const struct route *route)
{
    const struct queues *const queues = work->state;
    cudaStream_t inward = queues->streams[0];
    cudaStream_t compute = queues->streams[1];
    cudaStream_t outward = queues->streams[2];
    struct chunk chunk;
    for (size_t n = 0; (chunk = nth_chunk(work, route->chunks, n)).count > 0; n++) {
        upload(work, chunk, inward);
        hand_over(queues, inward, compute);
        square(work, chunk, compute);
        hand_over(queues, compute, outward);
        download(work, chunk, outward);
    }
    CUDA_CHECK(cudaStreamSynchronize(outward));
}

/* A copy engine uploads, and the kernel stores straight into host memory. */
void write_through(const struct work *work, const struct route *route)
{
    const struct queues *const queues = work->state;
    cudaStream_t inward = queues->streams[0];
    cudaStream_t outward = queues->streams[1];
    float *const out = mapped(work->host[OUT]);
    struct chunk chunk;
    for (size_t n = 0; (chunk = nth_chunk(work, route->chunks, n)).count > 0; n++) {
        upload(work, chunk, inward);
        hand_over(queues, inward, outward);
        CUDA_CHECK(launch_square_over_link((float *)work->device[IN] + chunk.start,
                                           out + chunk.start, chunk.count, route->blocks, outward));
    }
    CUDA_CHECK(cudaStreamSynchronize(outward));
}

void run_zero_copy(const struct work *work)
{
    zero_copy(work, &(struct route){.blocks = 16});
}

void run_relay(const struct work *work)
{
    relay(work, &(struct route){.chunks = 16});
}

void run_write_through(const struct work *work)
{
    write_through(work, &(struct route){.chunks = 16, .blocks = 4});
}
