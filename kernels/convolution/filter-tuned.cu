// Ask for all of a patch's rows before using the first.
//
// A thread has too few registers to hold all its loads at once, so it would wait for the memory
// several times. A prefetch starts a row on its way, and needs no register. The launch bounds give
// a thread 64 registers, where the compiler would save them for warps that only crowd the caches.
#include "filter-registers.cuh"

static __constant__ float weights[WIDTH][WIDTH];

static __device__ void prefetch(const float *address)
{
    asm volatile("prefetch.global.L1 [%0];" ::"l"(address));
}

static __global__ void __launch_bounds__(block, 8) filter_prefetched(convolution c, tile_grid tiles)
{
    const corner first = corner_of_patch(tiles);
    if (first.row >= c.rows || first.column >= c.columns)
        return;

        // The rows below a patch are the next warp's, except for the block's last.
#pragma unroll
    for (int y = 0; y < height + RADIUS; y++)
        if (first.row + y < c.rows && (y < height || threadIdx.y == block_rows - 1))
            prefetch(&c.in[(first.row + y) * c.columns + first.column]);

    filter_patch(c, weights, first);
}

LAUNCHER cudaError_t launch_filter_tuned(convolution work, cudaStream_t stream)
{
    return launch_on_patches(filter_prefetched, weights, work, stream);
}
