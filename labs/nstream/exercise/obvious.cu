// Step 1: a thread for each row. Neighbouring threads are a whole row apart, so each of a warp's
// loads touches 32 different sectors; and there are too few threads to fill the GPU.
#include "problem.h"

__global__ void triad(matrices m)
{
    const size_t row = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (row >= m.rows)
        return;
    for (size_t i = row * m.columns; i < (row + 1) * m.columns; i++)
        m.a[i] += m.b[i] + m.scale[row] * m.c[i];
}

void matrix_triad(matrices m, cudaStream_t stream)
{
    const unsigned block = 64;
    triad<<<(m.rows + block - 1) / block, block, 0, stream>>>(m);
    CUDA_CHECK(cudaGetLastError());
}
