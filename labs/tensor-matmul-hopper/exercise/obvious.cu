// A thread for each score, with plain arithmetic, and nothing of Hopper's.
#include "problem.h"

#include <cuda_fp16.h>

constexpr int side = 16;

__global__ void find_scores(search s)
{
    const size_t j = (size_t)blockIdx.x * side + threadIdx.x;
    const size_t i = (size_t)blockIdx.y * side + threadIdx.y;
    if (i >= s.m || j >= s.n)
        return;
    const half *const question = (const half *)s.questions + i * s.k;
    const half *const document = (const half *)s.documents + j * s.k;
    float sum = 0;
    for (size_t c = 0; c < s.k; c++)
        sum += __half2float(question[c]) * __half2float(document[c]);
    s.scores[i * s.n + j] = sum;
}

void score_all(search s, cudaStream_t stream)
{
    const dim3 grid((s.n + side - 1) / side, (s.m + side - 1) / side);
    find_scores<<<grid, dim3(side, side), 0, stream>>>(s);
    CUDA_CHECK(cudaGetLastError());
}
