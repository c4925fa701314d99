// Several outputs for each thread, so that neighbours share their pixels in registers.
//
// A square of 4 x 4 outputs needs 8 x 8 pixels: 4 for each output, and not 25. There is no shared
// memory and no barrier. It loses on a small picture, as there are 16 times fewer threads.
#include "filter-registers.cuh"

static __constant__ float weights[WIDTH][WIDTH];

static __device__ pixel_row load_pixels(const convolution &c, size_t row, size_t column)
{
    const bool is_inside = row < c.rows;
    const float *const at = c.in + row * c.columns + column;
    const float4 middle = is_inside ? __ldg((const float4 *)at) : float4{};
    const float2 left = is_inside && column > 0 ? __ldg((const float2 *)(at - 2)) : float2{};
    const float2 right =
        is_inside && column + 4 < c.columns ? __ldg((const float2 *)(at + 4)) : float2{};
    return {left, middle, right};
}

static __global__ void filter_in_registers(convolution c, tile_grid tiles)
{
    const corner first = corner_of_patch(tiles);
    if (first.row < c.rows && first.column < c.columns)
        filter_patch(c, weights, first,
                     [&](int y) { return load_pixels(c, first.row + y - RADIUS, first.column); });
}

LAUNCHER cudaError_t launch_filter_registers(convolution work, cudaStream_t stream)
{
    return launch_on_patches(filter_in_registers, weights, work, stream);
}
