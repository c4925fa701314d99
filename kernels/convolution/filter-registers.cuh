// A thread makes 4 x 4 outputs, for filter-registers.cu and filter-tuned.cu.
#ifndef GPULAB_CONVOLUTION_FILTER_REGISTERS_CUH
#define GPULAB_CONVOLUTION_FILTER_REGISTERS_CUH

#include "filter.cuh"

constexpr int height = 4; // of a thread's patch
constexpr unsigned block_columns = 32, block_rows = 4, block = block_columns * block_rows;

static __device__ inline corner corner_of_patch(tile_grid tiles)
{
    const corner first = corner_of_tile(tiles);
    return {first.row + height * threadIdx.y, first.column + 4 * threadIdx.x};
}

// The 8 pixels of one row that 4 outputs need, in three loads.
static __device__ inline void load_row(float (&pixels)[8], const convolution &c, size_t row,
                                       size_t column)
{
    const bool is_inside = row < c.rows;
    const float *const at = c.in + row * c.columns + column;
    const float4 middle = is_inside ? __ldg((const float4 *)at) : float4{};
    const float2 left = is_inside && column > 0 ? __ldg((const float2 *)(at - 2)) : float2{};
    const float2 right =
        is_inside && column + 4 < c.columns ? __ldg((const float2 *)(at + 4)) : float2{};
    pixels[0] = left.x, pixels[1] = left.y;
    pixels[2] = middle.x, pixels[3] = middle.y, pixels[4] = middle.z, pixels[5] = middle.w;
    pixels[6] = right.x, pixels[7] = right.y;
}

// The loops must be unrolled, since a register cannot be chosen by an index.
static __device__ inline void filter_patch(const convolution &c,
                                           const float (&weights)[WIDTH][WIDTH], corner first)
{
    const size_t row = first.row, column = first.column;
    float sums[height][4] = {};
#pragma unroll
    for (int loaded = 0; loaded < height + 2 * RADIUS; loaded++) {
        float pixels[8];
        load_row(pixels, c, row + loaded - RADIUS, column);
#pragma unroll
        for (int i = 0; i < WIDTH; i++) {
            const int y = loaded - i; // the row of outputs for which this is the filter's row i
            if (y < 0 || y >= height)
                continue;
#pragma unroll
            for (int j = 0; j < WIDTH; j++)
                for (int x = 0; x < 4; x++)
                    sums[y][x] += weights[i][j] * pixels[x + j];
        }
    }
#pragma unroll
    for (int y = 0; y < height; y++)
        if (row + y < c.rows)
            *(float4 *)&c.out[(row + y) * c.columns + column] =
                make_float4(sums[y][0], sums[y][1], sums[y][2], sums[y][3]);
}

// Rows must start at multiples of 16 bytes, so other widths go to the kernel with a tile.
inline cudaError_t launch_on_patches(void (*kernel)(convolution, tile_grid),
                                     float (&weights)[WIDTH][WIDTH], const convolution &work,
                                     cudaStream_t stream)
{
    if (work.columns % 4 != 0)
        return launch_filter_original(work, stream);
    RETURN_IF_ERROR(copy_weights(weights, work, stream));
    const tile_grid tiles =
        tiles_for(work.rows, work.columns, height * block_rows, 4 * block_columns);
    kernel<<<block_count(tiles), dim3(block_columns, block_rows), 0, stream>>>(work, tiles);
    return cudaGetLastError();
}

#endif
