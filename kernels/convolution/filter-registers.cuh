// A thread makes 4 x 4 outputs, for filter-registers.cu and filter-tuned.cu.
#ifndef GPULAB_CONVOLUTION_FILTER_REGISTERS_CUH
#define GPULAB_CONVOLUTION_FILTER_REGISTERS_CUH

#include "filter.cuh"

constexpr int height = 4; // of a thread's patch
constexpr unsigned block_columns = 64, block_rows = 4, block = block_columns * block_rows;

static __device__ inline corner corner_of_patch(tile_grid tiles)
{
    const corner first = corner_of_tile(tiles);
    return {first.row + height * threadIdx.y, first.column + 4 * threadIdx.x};
}

// The 8 pixels of one row that 4 outputs need.
struct pixel_row {
    float2 left;
    float4 middle;
    float2 right;
};

// load_row(0) gives the highest row that the patch needs. The loops must be unrolled, since a
// register cannot be chosen by an index.
template <typename LoadRow>
static __device__ void filter_patch(const convolution &c, const float (&weights)[WIDTH][WIDTH],
                                    corner first, LoadRow load_row)
{
    const size_t row = first.row, column = first.column;
    float sums[height][4] = {};
#pragma unroll
    for (int loaded = 0; loaded < height + 2 * RADIUS; loaded++) {
        const auto [left, middle, right] = load_row(loaded);
        const float pixels[] = {left.x,   left.y,   middle.x, middle.y,
                                middle.z, middle.w, right.x,  right.y};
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

// Rows must start at multiples of 16 bytes, so other widths go to the original kernel.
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
