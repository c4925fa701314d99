// The same, with threadIdx.x as the column.
//
// A warp now reads one float of a and 32 neighbours of b. But there are still two loads for each
// multiply-add, and L1 delivers far fewer than the arithmetic could use.
#include "element.cuh"

constexpr unsigned side = 32;

static __global__ void multiply_coalesced(product p, tile_grid tiles)
{
    const corner first = corner_of_tile(tiles);
    compute_element(p, first.row + threadIdx.y, first.column + threadIdx.x);
}

LAUNCHER cudaError_t launch_matmul_coalesced(product work, cudaStream_t stream)
{
    const tile_grid tiles = tiles_for(work.m, work.n, side, side);
    multiply_coalesced<<<block_count(tiles), dim3(side, side), 0, stream>>>(work, tiles);
    return cudaGetLastError();
}
