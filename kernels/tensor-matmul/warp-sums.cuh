// A warp's 64 x 64 sums, made with ldmatrix and mma.sync.
#ifndef GPULAB_TENSOR_MATMUL_WARP_SUMS_CUH
#define GPULAB_TENSOR_MATMUL_WARP_SUMS_CUH

#include "stage.cuh"

constexpr int warp_side = 64;

template <typename Stage>
constexpr int threads_of = Stage::rows / warp_side *Stage::columns / warp_side *warp_size;

template <typename Stage> struct warp_sums {
    static constexpr int fragments = warp_side / 16, warps_across = Stage::columns / warp_side;
    sum_fragment sums[fragments][2 * fragments] = {};
    const unsigned row = threadIdx.x / warp_size / warps_across * warp_side;
    const unsigned column = threadIdx.x / warp_size % warps_across * warp_side;

    struct slice_operands {
        fragment a[fragments], b[fragments];
    };

    __device__ slice_operands load(Stage &tiles, int slice) const
    {
        slice_operands loaded;
#pragma unroll
        for (int i = 0; i < fragments; i++)
            loaded.a[i] = load_fragment(tiles.a, row + 16 * i, 16 * slice);
#pragma unroll
        for (int j = 0; j < fragments; j++)
            loaded.b[j] = load_turned_fragment(tiles.b, 16 * slice, column + 16 * j);
        return loaded;
    }

    // The left and the right half of each of b's fragments meet a's, down and then up again. So
    // each instruction shares an operand with the one before, and need not read it anew.
    __device__ void multiply(const slice_operands &from)
    {
#pragma unroll
        for (int j = 0; j < 2 * fragments; j++) {
            const uint32_t *const squares = &from.b[j / 2].squares[j % 2 * 2];
#pragma unroll
            for (int n = 0; n < fragments; n++) {
                const int i = j % 2 ? fragments - 1 - n : n;
                mma(sums[i][j], from.a[i], squares[0], squares[1]);
            }
        }
    }

    // A lane's sums lie in pairs, which would fill half a sector with each store. So they go
    // through shared memory, which nobody else may still be using, and leave it in rows of 128
    // bytes.
    __device__ void store(const product &p, corner first, void *shared_memory) const
    {
        auto &own = ((swizzled_tile<warp_side, warp_side> *)shared_memory)[threadIdx.x / warp_size];
#pragma unroll
        for (int i = 0; i < 2 * fragments; i++) {
#pragma unroll
            for (int j = 0; j < 2 * fragments; j++) {
                const float *const pair = &sums[i / 2][j][i % 2 * 2];
                *(uint32_t *)own.at(8 * i + fragment_row(), 8 * j + fragment_column()) =
                    as_halves(pair[0], pair[1]);
            }
        }
        __syncwarp();
        const unsigned lane = threadIdx.x % warp_size, across = lane % 8 * HALVES_IN_VECTOR;
#pragma unroll
        for (int top = 0; top < warp_side; top += 4) {
            const size_t y = first.row + row + top + lane / 8, x = first.column + column + across;
            if (y < p.m && x < p.n)
                *(uint4 *)&((half *)p.c)[y * p.n + x] =
                    *(const uint4 *)own.at(top + lane / 8, across);
        }
    }
};

#endif
