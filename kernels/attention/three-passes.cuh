// A block's softmax of one row, for softmax-original.cu and unfused.cu.
#ifndef GPULAB_ATTENTION_THREE_PASSES_CUH
#define GPULAB_ATTENTION_THREE_PASSES_CUH

#include "attention.h"
#include "reduce.cuh"

constexpr int block = 256;

// exp(89) is too large for a float. Taking the maximum off every score changes no weight, and keeps
// each exponential at 1 or below.
template <typename Weight>
static __device__ void softmax_of_row(const float *in, Weight *out, size_t count)
{
    float maximum = -INFINITY;
    for (size_t i = threadIdx.x; i < count; i += block)
        maximum = fmaxf(maximum, in[i]);
    maximum = maximum_of_block<block>(maximum);

    float sum = 0;
    for (size_t i = threadIdx.x; i < count; i += block)
        sum += __expf(in[i] - maximum);
    const float scale = 1 / sum_of_block<block>(sum);

    for (size_t i = threadIdx.x; i < count; i += block)
        out[i] = Weight(__expf(in[i] - maximum) * scale);
}

#endif
