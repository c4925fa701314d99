// Step 2: a warp for each query, which uses each score as it is made, by the online method.
#include "problem.h"

constexpr unsigned block = 256, warp_size = 32, all_lanes = 0xFFFFFFFF;
constexpr float no_score = -1e30f; // with minus infinity, the difference of two would be NaN

struct running {
    float maximum, sum; // of exp(score - maximum)
};

__device__ running merge(running a, running b)
{
    const float maximum = fmaxf(a.maximum, b.maximum);
    return {maximum, a.sum * __expf(a.maximum - maximum) + b.sum * __expf(b.maximum - maximum)};
}

__global__ void reduce_rows(scoring s)
{
    const size_t i = ((size_t)blockIdx.x * block + threadIdx.x) / warp_size;
    const unsigned lane = threadIdx.x % warp_size;
    if (i >= s.m)
        return;
    const float4 q = ((const float4 *)s.queries)[i];
    running own = {no_score, 0};
    for (size_t j = lane; j < s.n; j += warp_size) {
        const float4 k = ((const float4 *)s.keys)[j];
        own = merge(own, {q.x * k.x + q.y * k.y + q.z * k.z + q.w * k.w, 1});
    }
    for (unsigned distance = warp_size / 2; distance > 0; distance /= 2)
        own = merge(own, {__shfl_xor_sync(all_lanes, own.maximum, distance),
                          __shfl_xor_sync(all_lanes, own.sum, distance)});
    if (lane == 0)
        s.out[i] = own.maximum + logf(own.sum);
}

void log_sum_exp(scoring s, cudaStream_t stream)
{
    reduce_rows<<<(s.m * warp_size + block - 1) / block, block, 0, stream>>>(s);
    CUDA_CHECK(cudaGetLastError());
}
