// Step 2: a warp for each 32 x 32 scores. Documents that lie in rows are a column-major right
// operand, so nothing need be transposed.
#include "problem.h"

#include <cuda_fp16.h>
#include <mma.h>

using namespace nvcuda;

constexpr int side = 16, own = 2, tile = own * side, warps = 4;

__global__ void find_scores(search s)
{
    const size_t top = (size_t)blockIdx.y * tile;
    const size_t left = ((size_t)blockIdx.x * warps + threadIdx.x / 32) * tile;
    if (left >= s.n)
        return;
    const half *const questions = (const half *)s.questions + top * WIDTH;
    const half *const documents = (const half *)s.documents + left * WIDTH;

    wmma::fragment<wmma::accumulator, side, side, side, float> sums[own][own];
    for (int n = 0; n < own * own; n++)
        wmma::fill_fragment(sums[n / own][n % own], 0.0f);
    for (int c = 0; c < WIDTH; c += side) {
        wmma::fragment<wmma::matrix_a, side, side, side, half, wmma::row_major> a[own];
        wmma::fragment<wmma::matrix_b, side, side, side, half, wmma::col_major> b[own];
        for (int i = 0; i < own; i++) {
            wmma::load_matrix_sync(a[i], questions + i * side * WIDTH + c, WIDTH);
            wmma::load_matrix_sync(b[i], documents + i * side * WIDTH + c, WIDTH);
        }
        for (int i = 0; i < own; i++)
            for (int j = 0; j < own; j++)
                wmma::mma_sync(sums[i][j], a[i], b[j], sums[i][j]);
    }
    for (int i = 0; i < own; i++)
        for (int j = 0; j < own; j++)
            wmma::store_matrix_sync(&s.scores[(top + i * side) * s.n + left + j * side], sums[i][j],
                                    s.n, wmma::mem_row_major);
}

void score_all(search s, cudaStream_t stream)
{
    const dim3 grid((s.n / tile + warps - 1) / warps, s.m / tile);
    find_scores<<<grid, 32 * warps, 0, stream>>>(s);
    CUDA_CHECK(cudaGetLastError());
}
