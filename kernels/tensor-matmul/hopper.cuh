// What the kernels for Hopper share: the matrices' maps, a ring of stages, and a step of wgmma.
#ifndef GPULAB_TENSOR_MATMUL_HOPPER_CUH
#define GPULAB_TENSOR_MATMUL_HOPPER_CUH

#include "device.cuh"
#include "hopper/tma.cuh"
#include "hopper/wgmma.cuh"
#include "stage.cuh"

// A kernel takes it as a __grid_constant__ parameter, so that TMA can read it where it is.
struct mapped_product {
    CUtensorMap a, b, c;
    product p;
    tile_grid tiles;
};

// A tile is as tall as that many blocks' stages.
template <typename Stage>
static cudaError_t map_product(mapped_product *mapped, const product &p, unsigned blocks_high = 1)
{
    mapped->p = p;
    mapped->tiles = tiles_for(p.m, p.n, blocks_high * Stage::rows, Stage::columns);
    RETURN_IF_ERROR(map_matrices(&mapped->a, p.a, 1, p.m, p.k, Stage::rows));
    RETURN_IF_ERROR(map_matrices(&mapped->b, p.b, 1, p.k, p.n, depth));
    return map_matrices(&mapped->c, p.c, 1, p.m, p.n, 16);
}

template <typename Stage, unsigned count> struct stage_ring {
    Stage stages[count];
    ring<count> turns;

    // One thread calls it.
    __device__ void fetch(unsigned turn, const mapped_product &from, corner first, int step)
    {
        mbarrier &landed = turns.wait_to_fill(turn, sizeof(Stage));
        load_tile(stages[turn % count].a, from.a, {(int)first.row, step * depth, 0}, landed);
        load_tile(stages[turn % count].b, from.b, {step * depth, (int)first.column, 0}, landed);
    }

    __device__ Stage &wait_for(unsigned turn)
    {
        turns.wait_to_read(turn);
        return stages[turn % count];
    }
};

// Starts on the warpgroup's 64 rows of a stage. The first step replaces the sums.
template <typename Stage>
static __device__ void start_step(sum_fragment (&sums)[Stage::columns / 8], Stage &tiles,
                                  int warpgroup, bool is_first)
{
    open_wgmma_group();
#pragma unroll
    for (int k = 0; k < depth; k += 16)
        wgmma<ROW_MAJOR>(sums, describe(tiles.a, warpgroup * warpgroup_rows, k),
                         describe(tiles.b, k, 0), k > 0 || !is_first);
    close_wgmma_group();
}

// Launches a block for each tile.
template <typename Stage, typename Kernel>
static cudaError_t launch_on_tiles(Kernel kernel, unsigned block, size_t shared_bytes,
                                   const product &work, cudaStream_t stream)
{
    mapped_product mapped;
    RETURN_IF_ERROR(map_product<Stage>(&mapped, work));
    RETURN_IF_ERROR(allow_shared_bytes(kernel, shared_bytes));
    kernel<<<block_count(mapped.tiles), block, shared_bytes, stream>>>(mapped);
    return cudaGetLastError();
}

#endif
