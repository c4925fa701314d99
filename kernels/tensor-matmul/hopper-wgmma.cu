// wgmma multiplies straight from shared memory, 64 x 256 x 16 at a time.
//
// Only it can keep Hopper's tensor cores busy, and no operand passes through registers. But one of
// the threads that multiply must also fetch, and its whole warpgroup waits while it does.
#include "hopper.cuh"

typedef stage<128, 256> tiles_of_block;
constexpr int stages = 4, ahead = 2, block = 2 * warpgroup_size;
typedef stage_ring<tiles_of_block, stages> shared_memory;

static __global__ void __launch_bounds__(block, 1)
    multiply_with_wgmma(const __grid_constant__ mapped_product work)
{
    shared_memory &shared = aligned_shared_memory<shared_memory>();
    const corner first = corner_in_bands<16>(work.tiles, blockIdx.x);
    const int steps = steps_of(work.p), warpgroup = own_warpgroup();
    if (threadIdx.x == 0) {
        shared.turns.init(block / warp_size);
        for (int step = 0; step < min(ahead, steps); step++)
            shared.fetch(step, work, first, step);
    }
    __syncthreads();

    sum_fragment sums[tiles_of_block::columns / 8];
    for (int step = 0; step < steps; step++) {
        if (threadIdx.x == 0 && step + ahead < steps)
            shared.fetch(step + ahead, work, first, step + ahead);
        __syncwarp();
        start_step(sums, shared.wait_for(step), warpgroup, step == 0);
        wait_for_wgmma_except<0>();
        shared.turns.release(step);
    }
    pin(sums);
    store_sums(sums, (half *)work.p.c, work.p.m, work.p.n, first.row + threadIdx.x / warp_size * 16,
               first.column);
}

static cudaError_t launch_with_wgmma(product work, cudaStream_t stream)
{
    return launch_on_tiles<tiles_of_block>(multiply_with_wgmma, block, sizeof(shared_memory), work,
                                           stream);
}

LAUNCHER cudaError_t launch_tensor_wgmma(product work, cudaStream_t stream)
{
    return launch_padded<half>(launch_with_wgmma, work, HALVES_IN_VECTOR, stream);
}
