// Step 1: a thread for each distance. It loads two floats for every term.
#include "problem.h"

__global__ void add_up_distances(points p)
{
    const size_t j = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t i = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    if (i >= p.m || j >= p.n)
        return;
    float sum = 0;
    for (size_t c = 0; c < p.k; c++)
        sum += fabsf(p.from[i * p.k + c] - p.to[j * p.k + c]);
    p.out[i * p.n + j] = sum;
}

void find_distances(points p, cudaStream_t stream)
{
    const dim3 block(16, 16);
    const dim3 grid((p.n + block.x - 1) / block.x, (p.m + block.y - 1) / block.y);
    add_up_distances<<<grid, block, 0, stream>>>(p);
    CUDA_CHECK(cudaGetLastError());
}
