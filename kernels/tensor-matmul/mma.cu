// The instructions behind wmma, mma.sync and ldmatrix, with a swizzled tile.
//
// We now choose the layout in shared memory, and know which lane has which sum. A warp has 64 x 64
// sums, so it makes 32 multiplications for 8 loads. It still waits while its tiles are fetched.
#include "tile-copier.cuh"
#include "warp-sums.cuh"

typedef stage<128, 128> tiles_of_block;
constexpr int block = threads_of<tiles_of_block>;

static __global__ void __launch_bounds__(block) multiply_with_mma(product p, tile_grid tiles)
{
    __shared__ tiles_of_block shared;
    const corner first = corner_in_bands<8>(tiles, blockIdx.x);
    tile_copier<half, tiles_of_block::rows, depth, block> from_a((const half *)p.a, p.m, p.k,
                                                                 {first.row, 0});
    tile_copier<half, depth, tiles_of_block::columns, block> from_b((const half *)p.b, p.k, p.n,
                                                                    {0, first.column});

    warp_sums<tiles_of_block> sums;
    for (int step = 0; step < steps_of(p); step++) {
        from_a.copy(shared.a);
        from_b.copy(shared.b);
        __syncthreads();
#pragma unroll
        for (int slice = 0; slice < tiles_of_block::slices; slice++)
            sums.multiply(sums.load(shared, slice));
        __syncthreads();
        from_a.move_right();
        from_b.move_down();
    }
    sums.store(p, first, &shared);
}

static cudaError_t launch_with_mma(product work, cudaStream_t stream)
{
    const tile_grid tiles =
        tiles_for(work.m, work.n, tiles_of_block::rows, tiles_of_block::columns);
    multiply_with_mma<<<block_count(tiles), block, 0, stream>>>(work, tiles);
    return cudaGetLastError();
}

LAUNCHER cudaError_t launch_tensor_mma(product work, cudaStream_t stream)
{
    return launch_padded<half>(launch_with_mma, work, HALVES_IN_VECTOR, stream);
}
