// Step 2: neighbouring threads take neighbouring columns, so a warp's load is one run of bytes.
//
// A row may start at any address, which rules out float4. Instead a thread has two elements, and
// loads both before it stores either. A division finds the row, once a block: a grid's y would
// do, but ends at 65535.
#include "problem.h"

constexpr unsigned block = 256, each = 2, tile = block * each;

__global__ void triad(matrices m, unsigned tiles_per_row)
{
    const size_t row = blockIdx.x / tiles_per_row;
    const size_t first = row * m.columns + blockIdx.x % tiles_per_row * tile + threadIdx.x;
    const size_t end = (row + 1) * m.columns;
    const float scale = m.scale[row];

    float sums[each] = {};
    for (unsigned k = 0; k < each; k++)
        if (const size_t i = first + k * block; i < end)
            sums[k] = m.a[i] + (m.b[i] + scale * m.c[i]);
    for (unsigned k = 0; k < each; k++)
        if (const size_t i = first + k * block; i < end)
            m.a[i] = sums[k];
}

void matrix_triad(matrices m, cudaStream_t stream)
{
    const unsigned tiles_per_row = (m.columns + tile - 1) / tile;
    triad<<<m.rows * tiles_per_row, block, 0, stream>>>(m, tiles_per_row);
    CUDA_CHECK(cudaGetLastError());
}
