// The Tensor Memory Accelerator fetches the tiles.
//
// One thread asks for a whole stage, so the others have no addresses to work out. mbarriers take
// the place of __syncthreads(), and a warp waits only for its data. mma.sync is still the limit.
#include "hopper.cuh"
#include "warp-sums.cuh"

typedef stage<128, 256> tiles_of_block;
constexpr int stages = 4, ahead = 2, block = threads_of<tiles_of_block>;
typedef stage_ring<tiles_of_block, stages> shared_memory;

static __global__ void __launch_bounds__(block, 1)
    multiply_with_tma(const __grid_constant__ mapped_product work)
{
    shared_memory &shared = aligned_shared_memory<shared_memory>();
    const corner first = corner_in_bands<16>(work.tiles, blockIdx.x);
    const int steps = steps_of(work.p);
    if (threadIdx.x == 0) {
        shared.turns.init(block / warp_size);
        for (int step = 0; step < min(ahead, steps); step++)
            shared.fetch(step, work, first, step);
    }
    __syncthreads();

    warp_sums<tiles_of_block> sums;
    for (int step = 0; step < steps; step++) {
        if (threadIdx.x == 0 && step + ahead < steps)
            shared.fetch(step + ahead, work, first, step + ahead);
        tiles_of_block &tiles = shared.wait_for(step);
        __syncwarp();
#pragma unroll
        for (int slice = 0; slice < tiles_of_block::slices; slice++)
            sums.multiply(sums.load(tiles, slice));
        __syncwarp();
        shared.turns.release(step);
    }
    __syncthreads();
    sums.store(work.p, first, shared.stages);
}

static cudaError_t launch_with_tma(product work, cudaStream_t stream)
{
    return launch_on_tiles<tiles_of_block>(multiply_with_tma, block, sizeof(shared_memory), work,
                                           stream);
}

LAUNCHER cudaError_t launch_tensor_tma(product work, cudaStream_t stream)
{
    return launch_padded<half>(launch_with_tma, work, HALVES_IN_VECTOR, stream);
}
