// The online softmax: find the maximum and the sum in one pass.
//
// Whenever a larger score comes, the sum so far is scaled down to match. That saves a pass and a
// barrier, for one more exponential. It is the idea that lets attention be fused.
#include "online.cuh"

constexpr int block = 256, batch = 8;

static __global__ void softmax_in_two_passes(softmax s)
{
    const float *const in = s.in + blockIdx.x * s.columns;
    float *const out = s.out + blockIdx.x * s.columns;
    const int count = s.columns;

    // A batch of loads is in flight together, and shares one rescaling.
    running_sum own = {no_score, 0};
    for (int first = threadIdx.x; first < count; first += batch * block) {
        float scores[batch], maximum = own.maximum;
        for (int i = 0; i < batch; i++)
            scores[i] = first + i * block < count ? in[first + i * block] : -INFINITY;
        for (const float score : scores)
            maximum = fmaxf(maximum, score);
        own = {maximum, own.relative_to(maximum)};
        for (const float score : scores)
            own.sum += __expf(score - maximum);
    }
    const running_sum all = merge_warps<block>(merge_lanes(own));

    const float scale = 1 / all.sum;
#pragma unroll batch
    for (int i = threadIdx.x; i < count; i += block)
        out[i] = __expf(__ldg(&in[i]) - all.maximum) * scale;
}

LAUNCHER cudaError_t launch_softmax_online(attention_work work, cudaStream_t stream)
{
    softmax_in_two_passes<<<work.softmax.rows, block, 0, stream>>>(work.softmax);
    return cudaGetLastError();
}
