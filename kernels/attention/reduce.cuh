// The maximum and the sum over a warp or a block. All its threads must call them, and all get the
// result.
#ifndef GPULAB_ATTENTION_REDUCE_CUH
#define GPULAB_ATTENTION_REDUCE_CUH

#include "warp.cuh"

#include <math.h>

// With `lanes` below 32, over each group of that many neighbours.
template <int lanes = warp_size, typename Number>
static __device__ Number maximum_of_lanes(Number value)
{
    for (int distance = lanes / 2; distance > 0; distance /= 2)
        value = fmax(value, __shfl_xor_sync(whole_warp, value, distance));
    return value;
}

template <int lanes = warp_size, typename Number>
static __device__ Number sum_of_lanes(Number value)
{
    for (int distance = lanes / 2; distance > 0; distance /= 2)
        value += __shfl_xor_sync(whole_warp, value, distance);
    return value;
}

// Returns one warp's value to each lane. A second call with the same `of_warp` needs a barrier
// first.
template <typename Value, int warps>
static __device__ Value exchange(Value (&of_warp)[warps], Value own)
{
    if (threadIdx.x % warp_size == 0)
        of_warp[threadIdx.x / warp_size] = own;
    __syncthreads();
    return of_warp[threadIdx.x % warps];
}

template <int block> static __device__ float maximum_of_block(float value)
{
    __shared__ float of_warp[block / warp_size];
    return maximum_of_lanes<block / warp_size>(exchange(of_warp, maximum_of_lanes(value)));
}

template <int block> static __device__ float sum_of_block(float value)
{
    __shared__ float of_warp[block / warp_size];
    return sum_of_lanes<block / warp_size>(exchange(of_warp, sum_of_lanes(value)));
}

#endif
