// A thread for each element of c, with threadIdx.x as its row.
//
// That is the natural way to write it, and the worst. A warp's 32 loads from a are a whole row
// apart, so each is in a cache line of its own.
#include "element.cuh"

constexpr unsigned side = 32;

static __global__ void multiply_naive(product p, tile_grid tiles)
{
    const corner first = corner_of_tile(tiles);
    compute_element(p, first.row + threadIdx.x, first.column + threadIdx.y);
}

LAUNCHER cudaError_t launch_matmul_naive(product work, cudaStream_t stream)
{
    const tile_grid tiles = tiles_for(work.m, work.n, side, side);
    multiply_naive<<<block_count(tiles), dim3(side, side), 0, stream>>>(work, tiles);
    return cudaGetLastError();
}
