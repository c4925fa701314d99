// Step 1: a product for each thread, and a tree for each block. A block spends most of its life at
// barriers, with nothing in flight.
#include "problem.h"

constexpr unsigned block = 256;

__global__ void add_products(dot_arrays d)
{
    __shared__ float sums[block];
    const size_t i = (size_t)blockIdx.x * block + threadIdx.x;
    sums[threadIdx.x] = i < d.count ? d.x[i] * d.y[i] : 0;
    for (unsigned half = block / 2; half > 0; half /= 2) {
        __syncthreads();
        if (threadIdx.x < half)
            sums[threadIdx.x] += sums[threadIdx.x + half];
    }
    if (threadIdx.x == 0)
        atomicAdd(d.result, sums[0]);
}

void dot(dot_arrays d, cudaStream_t stream)
{
    CUDA_CHECK(cudaMemsetAsync(d.result, 0, sizeof(float), stream));
    add_products<<<(d.count + block - 1) / block, block, 0, stream>>>(d);
    CUDA_CHECK(cudaGetLastError());
}
