// A shape in which each warp has a compact part of the block's tile, and each of its loads from
// shared memory covers one unbroken run of floats.
#ifndef GPULAB_MATMUL_WARP_TILES_CUH
#define GPULAB_MATMUL_WARP_TILES_CUH

#include "warp.cuh"

template <int tile_rows, int tile_columns, int tile_depth, int rows_each, int columns_each,
          int lanes_down>
struct warp_tiles {
    static constexpr int rows = tile_rows, columns = tile_columns, depth = tile_depth;
    static constexpr int own_rows = rows_each, own_columns = columns_each;
    static constexpr int lanes_across = warp_size / lanes_down;
    static constexpr int warps_across = columns / (lanes_across * own_columns);

    // The lanes' first squares lie side by side, then their second ones, and so on.
    static constexpr int row_step = 4 * lanes_down, column_step = 4 * lanes_across;

    // Lanes zigzag along two rows of squares. Each four then want two vectors of a and two of b,
    // and shared memory serves such pairs in half the time.
    static __device__ int first_row()
    {
        const int warp = threadIdx.x / warp_size, lane = threadIdx.x % warp_size;
        return warp / warps_across * lanes_down * own_rows +
               4 * (lane / (2 * lanes_across) * 2 + lane % 2);
    }
    static __device__ int first_column()
    {
        const int warp = threadIdx.x / warp_size, lane = threadIdx.x % warp_size;
        return warp % warps_across * lanes_across * own_columns + 4 * (lane / 2 % lanes_across);
    }
};

#endif
