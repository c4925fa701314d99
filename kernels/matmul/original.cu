// The matrixMul sample's method: square tiles of a and b in shared memory.
//
// A float that is fetched once serves 32 threads, so global memory sees a 32nd of the loads. But
// each multiply-add still takes its two operands from shared memory, and that is now the limit.
#include "matmul.h"
#include "tiles.cuh"

constexpr unsigned side = 32;

static __global__ void multiply_in_tiles(product p, tile_grid tiles)
{
    __shared__ float a[side][side], b[side][side];
    const corner first = corner_of_tile(tiles);
    const unsigned x = threadIdx.x, y = threadIdx.y;
    const size_t row = first.row + y, column = first.column + x;

    float sum = 0;
    for (size_t start = 0; start < p.k; start += side) {
        a[y][x] = element_or_zero<float>(p.a, p.m, p.k, row, start + x);
        b[y][x] = element_or_zero<float>(p.b, p.k, p.n, start + y, column);
        __syncthreads();
        for (unsigned i = 0; i < side; i++)
            sum += a[y][i] * b[i][x];
        __syncthreads(); // nobody may refill a tile that others are still reading
    }
    if (row < p.m && column < p.n)
        ((float *)p.c)[row * p.n + column] = sum;
}

LAUNCHER cudaError_t launch_matmul_original(product work, cudaStream_t stream)
{
    const tile_grid tiles = tiles_for(work.m, work.n, side, side);
    multiply_in_tiles<<<block_count(tiles), dim3(side, side), 0, stream>>>(work, tiles);
    return cudaGetLastError();
}
