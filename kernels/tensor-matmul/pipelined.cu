// mma.sync, fed by a pipeline of cp.async: the same main loop as matmul's.
//
// This is the best that every card can run. Three stages of the large tile take 144 KiB of shared
// memory, so a card with less, or a product with few tiles, gets two stages of the small one.
#include "pipeline.cuh"
#include "tile-choice.cuh"
#include "warp-sums.cuh"

template <typename Stage, int stages>
static __global__ void __launch_bounds__(threads_of<Stage>, 1)
    multiply_pipelined(product p, tile_grid tiles)
{
    extern __shared__ __align__(128) char ring_memory[];
    const corner first = corner_in_bands<16>(tiles, blockIdx.x);
    const tile_copier<half, Stage::rows, depth, threads_of<Stage>> from_a((const half *)p.a, p.m,
                                                                          p.k, {first.row, 0});
    const tile_copier<half, depth, Stage::columns, threads_of<Stage>> from_b(
        (const half *)p.b, p.k, p.n, {0, first.column});

    warp_sums<Stage> sums;
    run_pipeline<stages>((Stage *)ring_memory, sums, from_a, from_b, steps_of(p));
    __syncthreads();
    sums.store(p, first, ring_memory);
}

template <typename Stage, int stages>
static cudaError_t launch_pipelined(product work, cudaStream_t stream)
{
    const auto kernel = multiply_pipelined<Stage, stages>;
    RETURN_IF_ERROR(allow_shared_bytes(kernel, stages * sizeof(Stage)));
    const tile_grid tiles = tiles_for(work.m, work.n, Stage::rows, Stage::columns);
    kernel<<<block_count(tiles), threads_of<Stage>, stages * sizeof(Stage), stream>>>(work, tiles);
    return cudaGetLastError();
}

static cudaError_t launch_either_tile(product work, cudaStream_t stream)
{
    static const tile_choice choices[] = {{128, 128, 0.9, launch_pipelined<stage<128, 128>, 2>},
                                          {128, 256, 1.0, launch_pipelined<stage<128, 256>, 3>}};
    if (this_device().shared_bytes_per_block < 3 * sizeof(stage<128, 256>))
        return choices[0].launch(work, stream);
    return launch_best_tile(choices, work, stream);
}

LAUNCHER cudaError_t launch_tensor_pipelined(product work, cudaStream_t stream)
{
    return launch_padded<half>(launch_either_tile, work, HALVES_IN_VECTOR, stream);
}
