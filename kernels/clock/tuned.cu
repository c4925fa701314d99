// The shortest chain of waiting: one warp, all its loads at once, and one instruction to reduce.
//
// A single warp needs no shared memory and no barrier. What is left is mostly the latency of one
// load from L2, which no reduction can avoid. It would lose on much more data a block, where one
// warp cannot issue loads as fast as many.
#include "timed.cuh"
#include "warp.cuh"

static __device__ float quick_warp_minimum(float value)
{
#if defined __CUDA_ARCH__ && __CUDA_ARCH__ >= 800
    // The hardware reduces integers only. As unsigned integers, the bits of positive floats are in
    // order, and those of negative floats are above them and in reverse order. So if any float is
    // negative the minimum has the largest bits, and if none is, the smallest. There are no NaNs.
    const uint32_t largest = __reduce_max_sync(whole_warp, __float_as_uint(value));
    const uint32_t smallest = __reduce_min_sync(whole_warp, __float_as_uint(value));
    return __uint_as_float(largest >> 31 ? largest : smallest);
#else
    return warp_minimum(value);
#endif
}

template <int size> struct one_warp {
    static constexpr int block = warp_size;

    static __device__ float minimum(const float *values)
    {
        float minimum = INFINITY;
#pragma unroll
        for (int i = 0; i < size / 4 / warp_size; i++) {
            const float4 x = ((const float4 *)values)[i * warp_size + threadIdx.x];
            minimum = fminf(minimum, fminf(fminf(x.x, x.y), fminf(x.z, x.w)));
        }
        return quick_warp_minimum(minimum);
    }
};

template <int size, int /* threads */> using tuned = one_warp<size>;

LAUNCHER cudaError_t launch_min_tuned(block_min work, cudaStream_t stream)
{
    return launch_timed<tuned>(work, stream);
}
