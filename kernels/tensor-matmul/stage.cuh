// A block's operands for 64 values of k, which the tensor cores take in four slices of 16.
#ifndef GPULAB_TENSOR_MATMUL_STAGE_CUH
#define GPULAB_TENSOR_MATMUL_STAGE_CUH

#include "mma.cuh"
#include "padding.cuh"
#include "tensor-matmul.h"

constexpr int depth = panel_columns;

template <int tile_rows, int tile_columns> struct stage {
    static constexpr int rows = tile_rows, columns = tile_columns, slices = depth / 16;
    swizzled_tile<rows, depth> a;
    swizzled_tile<depth, columns> b;
};

static __device__ inline int steps_of(const product &p)
{
    return (p.k + depth - 1) / depth;
}

#endif
