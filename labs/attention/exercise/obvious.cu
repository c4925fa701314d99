// Step 1: one kernel stores every score, and a second reads them twice.
#include "problem.h"

constexpr unsigned block = 256, warp_size = 32, all_lanes = 0xFFFFFFFF;

__global__ void store_scores(scoring s)
{
    const size_t i = blockIdx.y, j = (size_t)blockIdx.x * block + threadIdx.x;
    if (j >= s.n)
        return;
    const float4 q = ((const float4 *)s.queries)[i], k = ((const float4 *)s.keys)[j];
    s.scratch[i * s.n + j] = q.x * k.x + q.y * k.y + q.z * k.z + q.w * k.w;
}

// A warp for each row.
__global__ void reduce_rows(scoring s)
{
    const size_t i = ((size_t)blockIdx.x * block + threadIdx.x) / warp_size;
    const unsigned lane = threadIdx.x % warp_size;
    if (i >= s.m)
        return;
    float maximum = -INFINITY, sum = 0;
    for (size_t j = lane; j < s.n; j += warp_size)
        maximum = fmaxf(maximum, s.scratch[i * s.n + j]);
    for (unsigned distance = warp_size / 2; distance > 0; distance /= 2)
        maximum = fmaxf(maximum, __shfl_xor_sync(all_lanes, maximum, distance));
    for (size_t j = lane; j < s.n; j += warp_size)
        sum += __expf(s.scratch[i * s.n + j] - maximum);
    for (unsigned distance = warp_size / 2; distance > 0; distance /= 2)
        sum += __shfl_xor_sync(all_lanes, sum, distance);
    if (lane == 0)
        s.out[i] = maximum + logf(sum);
}

void log_sum_exp(scoring s, cudaStream_t stream)
{
    store_scores<<<dim3((s.n + block - 1) / block, s.m), block, 0, stream>>>(s);
    reduce_rows<<<(s.m * warp_size + block - 1) / block, block, 0, stream>>>(s);
    CUDA_CHECK(cudaGetLastError());
}
