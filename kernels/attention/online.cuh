// A sum of exponentials, kept relative to the largest score that has been seen so far.
#ifndef GPULAB_ATTENTION_ONLINE_CUH
#define GPULAB_ATTENTION_ONLINE_CUH

#include "attention.h"
#include "reduce.cuh"

#include <float.h>

// For no scores at all. With minus infinity, the difference of two would be NaN.
constexpr float no_score = -FLT_MAX;

struct alignas(8) running_sum {
    float maximum, sum; // of exp(score - maximum)

    // exp(x - old) * exp(old - new) is exp(x - new), for every x in the sum at once.
    __device__ float relative_to(float new_maximum) const
    {
        return sum * __expf(maximum - new_maximum);
    }
};

template <int lanes = warp_size> static __device__ running_sum merge_lanes(running_sum own)
{
    const float maximum = maximum_of_lanes<lanes>(own.maximum);
    return {maximum, sum_of_lanes<lanes>(own.relative_to(maximum))};
}

template <int block> static __device__ running_sum merge_warps(running_sum of_own_warp)
{
    __shared__ running_sum of_warp[block / warp_size];
    return merge_lanes<block / warp_size>(exchange(of_warp, of_own_warp));
}

#endif
