// Ask for all of a block's pixels at once, and then share them in registers as before.
//
// A thread has too few registers to hold all its loads, so it would wait for the memory several
// times. cp.async copies straight into a tile in shared memory, and needs no register for the data.
// Before compute capability 8.0 the copies are plain ones, and do need registers.
#include "async-copy.cuh"
#include "filter-registers.cuh"

constexpr unsigned tile_rows = height * block_rows + 2 * RADIUS;

// A margin needs only one vector. It has 8, so that the threads' own start at a multiple of 128
// bytes, as they do in global memory. Otherwise cp.async asks L2 for some sectors twice.
constexpr unsigned margin = 8;

struct alignas(128) halo_tile {
    float4 vectors[tile_rows][margin + block_columns + margin];
};

static __constant__ float weights[WIDTH][WIDTH];

static __device__ void copy_tile(halo_tile &tile, const convolution &c, corner first)
{
    const auto start = [&](unsigned y, int x) {
        const size_t row = first.row + y - RADIUS, column = first.column + 4 * x;
        start_copy<sizeof(float4)>(&tile.vectors[y][margin + x], c.in + row * c.columns + column,
                                   row < c.rows && column < c.columns);
    };
    static_assert(tile_rows % block_rows == 0 && 2 * tile_rows <= block_columns,
                  "threads need equal shares");
#pragma unroll
    for (unsigned y = 0; y < tile_rows; y += block_rows)
        start(y + threadIdx.y, threadIdx.x);
    if (threadIdx.y == 0 && threadIdx.x < 2 * tile_rows) // the left and the right halo
        start(threadIdx.x / 2, threadIdx.x % 2 ? (int)block_columns : -1);
    close_copy_group();
    wait_for_copies_except<0>();
    __syncthreads();
}

static __global__ void __launch_bounds__(block, 4) filter_from_tile(convolution c, tile_grid tiles)
{
    __shared__ halo_tile tile;
    copy_tile(tile, c, corner_of_tile(tiles));

    const corner first = corner_of_patch(tiles);
    if (first.row < c.rows && first.column < c.columns)
        filter_patch(c, weights, first, [&](int y) {
            const float4 *const own = &tile.vectors[height * threadIdx.y + y][margin + threadIdx.x];
            return pixel_row{{own[-1].z, own[-1].w}, own[0], {own[1].x, own[1].y}};
        });
}

LAUNCHER cudaError_t launch_filter_tuned(convolution work, cudaStream_t stream)
{
    return launch_on_patches(filter_from_tile, weights, work, stream);
}
