// Several outputs for each thread, so that neighbours share their pixels in registers.
//
// A square of 4 x 4 outputs needs 8 x 8 pixels: 4 for each output, and not 25. There is no shared
// memory and no barrier. It loses on a small picture, as there are 16 times fewer threads.
#include "filter-registers.cuh"

static __constant__ float weights[WIDTH][WIDTH];

static __global__ void filter_in_registers(convolution c, tile_grid tiles)
{
    const corner first = corner_of_patch(tiles);
    if (first.row < c.rows && first.column < c.columns)
        filter_patch(c, weights, first);
}

LAUNCHER cudaError_t launch_filter_registers(convolution work, cudaStream_t stream)
{
    return launch_on_patches(filter_in_registers, weights, work, stream);
}
