// A product whose loads overlap its arithmetic, for double-buffered.cu and tuned.cu.
#ifndef GPULAB_MATMUL_OVERLAPPED_CUH
#define GPULAB_MATMUL_OVERLAPPED_CUH

#include "device.cuh"
#include "padding.cuh"
#include "pipeline.cuh"
#include "squares.cuh"
#include "warp-tiles.cuh"

// The launch bounds tell the compiler how many registers it may use.
template <typename Shape, int stages, int blocks_per_sm>
static __global__ void __launch_bounds__(threads_of<Shape>, blocks_per_sm)
    multiply_overlapped(product p, tile_grid tiles)
{
    extern __shared__ float4 ring_memory[];
    const corner first = corner_in_bands<8>(tiles, blockIdx.x);

    // cp.async cannot transpose, so a comes one float at a time.
    const tile_copier<float, Shape::rows, Shape::depth, threads_of<Shape>, sizeof(float)> from_a(
        (const float *)p.a, p.m, p.k, {first.row, 0});
    const tile_copier<float, Shape::depth, Shape::columns, threads_of<Shape>> from_b(
        (const float *)p.b, p.k, p.n, {0, first.column});

    thread_sums<Shape> sums;
    run_pipeline<stages>((stage<Shape> *)ring_memory, sums, from_a, from_b,
                         (p.k + Shape::depth - 1) / Shape::depth);
    sums.store(p, first);
}

template <typename Shape, int stages, int blocks_per_sm>
static cudaError_t launch_overlapped(product work, cudaStream_t stream)
{
    const auto kernel = multiply_overlapped<Shape, stages, blocks_per_sm>;
    constexpr size_t shared_bytes = stages * sizeof(stage<Shape>);
    RETURN_IF_ERROR(allow_shared_bytes(kernel, shared_bytes));
    const tile_grid tiles = tiles_for(work.m, work.n, Shape::rows, Shape::columns);
    kernel<<<block_count(tiles), threads_of<Shape>, shared_bytes, stream>>>(work, tiles);
    return cudaGetLastError();
}

#endif
