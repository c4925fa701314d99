// The fragments of CUDA's wmma functions, for wmma.cu and original.cu.
#ifndef GPULAB_TENSOR_MATMUL_WMMA_CUH
#define GPULAB_TENSOR_MATMUL_WMMA_CUH

#include "padding.cuh"
#include "tensor-matmul.h"
#include "warp.cuh"

#include <cuda_fp16.h>
#include <mma.h>

namespace wmma = nvcuda::wmma;

constexpr int side = FRAGMENT_SIDE;

typedef wmma::fragment<wmma::matrix_a, side, side, side, half, wmma::row_major> a_fragment;
typedef wmma::fragment<wmma::matrix_b, side, side, side, half, wmma::row_major> b_fragment;
typedef wmma::fragment<wmma::accumulator, side, side, side, float> c_fragment;

// wmma does not say which lane has which sum, so they become halves by way of shared memory.
template <int warps>
static __device__ void store_as_halves(const c_fragment &sums, const product &p, corner first)
{
    __shared__ __align__(32) float patches[warps][side * side];
    float *const patch = patches[threadIdx.x / warp_size];
    wmma::store_matrix_sync(patch, sums, side, wmma::mem_row_major);
    __syncwarp();
    for (int i = threadIdx.x % warp_size; i < side * side; i += warp_size) {
        const size_t row = first.row + i / side, column = first.column + i % side;
        if (row < p.m && column < p.n)
            ((half *)p.c)[row * p.n + column] = __float2half(patch[i]);
    }
    __syncwarp();
}

#endif
