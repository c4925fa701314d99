// One element of c, straight from the definition, for naive.cu and coalesced.cu.
#ifndef GPULAB_MATMUL_ELEMENT_CUH
#define GPULAB_MATMUL_ELEMENT_CUH

#include "matmul.h"
#include "tiles.cuh"

static __device__ inline void compute_element(const product &p, size_t row, size_t column)
{
    if (row >= p.m || column >= p.n)
        return;
    const float *const a = (const float *)p.a, *const b = (const float *)p.b;
    float sum = 0;
    for (size_t i = 0; i < p.k; i++)
        sum += a[row * p.k + i] * b[i * p.n + column];
    ((float *)p.c)[row * p.n + column] = sum;
}

#endif
