// Each thread keeps 8 x 8 sums in registers.
//
// It loads 8 floats of a and 8 of b, and multiplies each with each: 64 multiply-adds for 16 loads,
// where one sum has 1 for 2. A block's tile is 16 times as large, so a small product has few
// blocks.
#include "matmul.h"
#include "tiles.cuh"

constexpr unsigned side = 16, block = side * side; // of threads
constexpr unsigned own = 8, tile = own * side, depth = 8;

static __global__ void __launch_bounds__(block, 2) multiply_in_registers(product p, tile_grid tiles)
{
    __shared__ float a[tile][depth], b[depth][tile];
    const corner first = corner_of_tile(tiles);
    const unsigned x = threadIdx.x % side, y = threadIdx.x / side;

    // A thread's rows are 16 apart, as are its columns, so neighbours read neighbouring floats.
    float sums[own][own] = {};
    for (size_t start = 0; start < p.k; start += depth) {
        for (unsigned i = threadIdx.x; i < tile * depth; i += block) {
            a[i / depth][i % depth] =
                element_or_zero<float>(p.a, p.m, p.k, first.row + i / depth, start + i % depth);
            b[i / tile][i % tile] =
                element_or_zero<float>(p.b, p.k, p.n, start + i / tile, first.column + i % tile);
        }
        __syncthreads();
        for (unsigned k = 0; k < depth; k++) {
            float from_a[own], from_b[own];
            for (unsigned i = 0; i < own; i++) {
                from_a[i] = a[y + i * side][k];
                from_b[i] = b[k][x + i * side];
            }
            for (unsigned i = 0; i < own; i++)
                for (unsigned j = 0; j < own; j++)
                    sums[i][j] += from_a[i] * from_b[j];
        }
        __syncthreads();
    }

#pragma unroll
    for (unsigned i = 0; i < own * own; i++) {
        const size_t row = first.row + y + i / own * side;
        const size_t column = first.column + x + i % own * side;
        if (row < p.m && column < p.n)
            ((float *)p.c)[row * p.n + column] = sums[i / own][i % own];
    }
}

LAUNCHER cudaError_t launch_matmul_register_tiles(product work, cudaStream_t stream)
{
    const tile_grid tiles = tiles_for(work.m, work.n, tile, tile);
    multiply_in_registers<<<block_count(tiles), block, 0, stream>>>(work, tiles);
    return cudaGetLastError();
}
