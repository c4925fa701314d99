// Step 2: tiles in shared memory, and 4 x 4 distances for each thread. It loads 8 floats for 16
// terms.
#include "problem.h"

constexpr unsigned side = 16, own = 4, tile = own * side;

// The padding puts a column's floats in different banks.
__device__ void load_tile(float (&rows)[tile][side + 1], const float *points, size_t count,
                          size_t k, size_t first_point, size_t first_coordinate)
{
    for (unsigned row = threadIdx.y; row < tile; row += side) {
        const size_t point = first_point + row, c = first_coordinate + threadIdx.x;
        rows[row][threadIdx.x] = point < count && c < k ? points[point * k + c] : 0;
    }
}

__global__ void add_up_distances(points p)
{
    __shared__ float from[tile][side + 1], to[tile][side + 1];
    const size_t top = (size_t)blockIdx.y * tile, left = (size_t)blockIdx.x * tile;
    float sums[own][own] = {};
    for (size_t start = 0; start < p.k; start += side) {
        load_tile(from, p.from, p.m, p.k, top, start);
        load_tile(to, p.to, p.n, p.k, left, start);
        __syncthreads();
        for (unsigned c = 0; c < side && start + c < p.k; c++) {
            float of_from[own], of_to[own];
            for (unsigned i = 0; i < own; i++) {
                of_from[i] = from[threadIdx.y + i * side][c];
                of_to[i] = to[threadIdx.x + i * side][c];
            }
            for (unsigned i = 0; i < own; i++)
                for (unsigned j = 0; j < own; j++)
                    sums[i][j] += fabsf(of_from[i] - of_to[j]);
        }
        __syncthreads(); // before the tiles are filled again
    }
#pragma unroll
    for (unsigned n = 0; n < own * own; n++) {
        const size_t i = top + threadIdx.y + n / own * side,
                     j = left + threadIdx.x + n % own * side;
        if (i < p.m && j < p.n)
            p.out[i * p.n + j] = sums[n / own][n % own];
    }
}

void find_distances(points p, cudaStream_t stream)
{
    const dim3 grid((p.n + tile - 1) / tile, (p.m + tile - 1) / tile);
    add_up_distances<<<grid, dim3(side, side), 0, stream>>>(p);
    CUDA_CHECK(cudaGetLastError());
}
