// A warp for each 16 x 16 of c, with its operands straight from global memory.
//
// One call makes 4,096 multiply-adds, but needs 1,024 bytes. The tensor cores could use those many
// times as fast as the caches bring them.
#include "wmma.cuh"

constexpr int warps = 4; // side by side

static __global__ void multiply_with_wmma(product p, tile_grid tiles)
{
    corner first = corner_of_tile(tiles);
    first.column += threadIdx.x / warp_size * side;
    if (first.column >= p.n)
        return;

    c_fragment sums;
    wmma::fill_fragment(sums, 0.0f);
    for (size_t start = 0; start < p.k; start += side) {
        a_fragment a;
        b_fragment b;
        wmma::load_matrix_sync(a, (const half *)p.a + first.row * p.k + start, p.k);
        wmma::load_matrix_sync(b, (const half *)p.b + start * p.n + first.column, p.n);
        wmma::mma_sync(sums, a, b, sums);
    }
    store_as_halves<warps>(sums, p, first);
}

static cudaError_t launch_whole_fragments(product work, cudaStream_t stream)
{
    const tile_grid tiles = tiles_for(work.m, work.n, side, warps * side);
    multiply_with_wmma<<<block_count(tiles), warps * warp_size, 0, stream>>>(work, tiles);
    return cudaGetLastError();
}

LAUNCHER cudaError_t launch_tensor_wmma(product work, cudaStream_t stream)
{
    return launch_padded<half>(launch_whole_fragments, work, side, stream, side);
}
