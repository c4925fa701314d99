// A product in which a block loads its tiles and uses them by turns, for wide.cu and warp-tiles.cu.
#ifndef GPULAB_MATMUL_IN_TURNS_CUH
#define GPULAB_MATMUL_IN_TURNS_CUH

#include "padding.cuh"
#include "squares.cuh"
#include "tile-copier.cuh"

template <typename Shape>
static __global__ void __launch_bounds__(threads_of<Shape>, 2)
    multiply_in_turns(product p, tile_grid tiles)
{
    __shared__ stage<Shape> shared;
    const corner first = corner_of_tile(tiles);
    tile_copier<float, Shape::rows, Shape::depth, threads_of<Shape>> from_a((const float *)p.a, p.m,
                                                                            p.k, {first.row, 0});
    tile_copier<float, Shape::depth, Shape::columns, threads_of<Shape>> from_b(
        (const float *)p.b, p.k, p.n, {0, first.column});

    thread_sums<Shape> sums;
    for (size_t start = 0; start < p.k; start += Shape::depth) {
#pragma unroll
        for (int down = 0; down < Shape::rows; down += from_a.rows_a_turn) {
            const four_floats of_row = from_a.load(down);
            for (int i = 0; i < 4; i++)
                *shared.a.at(from_a.own_row() + down, from_a.own_column() + i) = of_row.at[i];
        }
        from_b.copy(shared.b);
        __syncthreads();
#pragma unroll
        for (int k = 0; k < Shape::depth; k++)
            sums.multiply(sums.load(shared, k));
        __syncthreads();
        from_a.move_right();
        from_b.move_down();
    }
    sums.store(p, first);
}

template <typename Shape> static cudaError_t launch_in_turns(product work, cudaStream_t stream)
{
    const tile_grid tiles = tiles_for(work.m, work.n, Shape::rows, Shape::columns);
    multiply_in_turns<Shape><<<block_count(tiles), threads_of<Shape>, 0, stream>>>(work, tiles);
    return cudaGetLastError();
}

#endif
