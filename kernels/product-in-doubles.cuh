// The product that the others are judged by, for sizes at which a CPU would take minutes.
// It is matmul's register tiles, with 4 x 4 sums for each thread.
#ifndef GPULAB_PRODUCT_IN_DOUBLES_CUH
#define GPULAB_PRODUCT_IN_DOUBLES_CUH

#include "product.h"
#include "tiles.cuh"

constexpr unsigned side = 16, own = 4, tile = own * side; // a block has side x side threads

template <typename Element> static __global__ void multiply_in_doubles(product p, tile_grid tiles)
{
    __shared__ double a[tile][side], b[side][tile];
    const corner first = corner_of_tile(tiles);
    const unsigned x = threadIdx.x, y = threadIdx.y;
    double sums[own][own] = {};
    for (size_t start = 0; start < p.k; start += side) {
        for (unsigned i = 0; i < tile; i += side) {
            a[y + i][x] =
                (float)element_or_zero<Element>(p.a, p.m, p.k, first.row + y + i, start + x);
            b[y][x + i] =
                (float)element_or_zero<Element>(p.b, p.k, p.n, start + y, first.column + x + i);
        }
        __syncthreads();
        for (unsigned k = 0; k < side; k++)
            for (unsigned i = 0; i < own * own; i++)
                sums[i / own][i % own] += a[y + i / own * side][k] * b[k][x + i % own * side];
        __syncthreads();
    }
    for (unsigned i = 0; i < own * own; i++) {
        const size_t row = first.row + y + i / own * side;
        const size_t column = first.column + x + i % own * side;
        if (row < p.m && column < p.n)
            ((double *)p.c)[row * p.n + column] = sums[i / own][i % own];
    }
}

template <typename Element>
static cudaError_t launch_in_doubles(const product &work, cudaStream_t stream)
{
    const tile_grid tiles = tiles_for(work.m, work.n, tile, tile);
    multiply_in_doubles<Element><<<block_count(tiles), dim3(side, side), 0, stream>>>(work, tiles);
    return cudaGetLastError();
}

#endif
