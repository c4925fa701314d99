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

/* The last download has nothing to overlap with, so the chunks shrink, in even steps, from one and
   a half times the average to half of it. They cannot shrink faster, as each download must be done
   about when the next upload is. */
static size_t tapered_start(const struct work *work, size_t chunks, size_t n)
{
    const double along = (double)n / (double)chunks;
    const double share = along + 0.55 * along * (1 - along);
    return n < chunks ? (size_t)(share * (double)work->size) / CHUNK_ALIGNMENT * CHUNK_ALIGNMENT
                      : work->size;
}

static struct chunk tapered_chunk(const struct work *work, size_t chunks, size_t n)
{
    const size_t start = tapered_start(work, chunks, n);
    return (struct chunk){start, tapered_start(work, chunks, n + 1) - start};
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
    for (size_t n = 0; n < route->chunks; n++) {
        const struct chunk chunk = tapered_chunk(work, route->chunks, n);
        if (chunk.count == 0)
            continue;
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
    for (size_t n = 0; n < route->chunks; n++) {
        const struct chunk chunk = tapered_chunk(work, route->chunks, n);
        if (chunk.count == 0)
            continue;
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
