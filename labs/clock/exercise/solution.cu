// Step 2: one load a thread, reductions in registers, and a single barrier.
//
// A warp finds its smallest value, and then the smallest index among the lanes that hold it. From
// compute capability 8.0 each is one instruction, though only for integers.
#include "problem.h"

constexpr int threads_per_block = VALUES / 4, warp_size = 32, warps = threads_per_block / warp_size;

// An integer that sorts as the float does: negative floats' bits run backwards, so they are
// flipped.
__device__ int sort_key(float value)
{
    const int bits = __float_as_int(value);
    return bits ^ (bits >> 31 & INT32_MAX);
}

__device__ int warp_min(int value)
{
#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 800
    return __reduce_min_sync(0xFFFFFFFF, value);
#else
    for (int distance = warp_size / 2; distance > 0; distance /= 2)
        value = min(value, __shfl_xor_sync(0xFFFFFFFF, value, distance));
    return value;
#endif
}

// x is a key, and y its index.
__device__ int2 warp_best(int2 mine)
{
    const int key = warp_min(mine.x);
    return make_int2(key, warp_min(mine.x == key ? mine.y : VALUES));
}

__device__ uint32_t arg_min(const float *values)
{
    __shared__ int2 of_warp[warps];
    const float4 v = ((const float4 *)values)[threadIdx.x];
    const float least = fminf(fminf(v.x, v.y), fminf(v.z, v.w));
    const int place = v.x == least ? 0 : v.y == least ? 1 : v.z == least ? 2 : 3;
    const int2 best = warp_best(make_int2(sort_key(least), 4 * threadIdx.x + place));
    if (threadIdx.x % warp_size == 0)
        of_warp[threadIdx.x / warp_size] = best;
    __syncthreads();
    return threadIdx.x < warp_size ? warp_best(of_warp[threadIdx.x % warps]).y : 0;
}
