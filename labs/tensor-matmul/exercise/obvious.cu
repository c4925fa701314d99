// Step 1: a thread for each score, with plain arithmetic.
#include "problem.h"

#include <cuda_fp16.h>

__global__ void find_scores(search s)
{
    const size_t j = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    const size_t i = (size_t)blockIdx.y * blockDim.y + threadIdx.y;
    const half *const question = (const half *)s.questions + i * WIDTH;
    const half *const document = (const half *)s.documents + j * WIDTH;
    float sum = 0;
    for (int c = 0; c < WIDTH; c++)
        sum += __half2float(question[c]) * __half2float(document[c]);
    s.scores[i * s.n + j] = sum;
}

void score_all(search s, cudaStream_t stream)
{
    find_scores<<<dim3(s.n / 16, s.m / 16), dim3(16, 16), 0, stream>>>(s);
    CUDA_CHECK(cudaGetLastError());
}
