// A single pass: one launch reads the data, delivers the sum and tidies up for the next.
//
// Each block makes one 64-bit atomic addition, with its sum in the upper half and a 1 in the
// lower. So the same operation that adds a block's share tells the last block that it is last,
// and hands it everyone else's total. This works for integers; floats, whose sum depends on the
// order, would need partial sums as in CUB.
#include "async-reduce.h"
#include "device.cuh"
#include "warp.cuh"

// A thread makes that many loads of 16 bytes, all in flight together.
template <int loads> static __device__ uint32_t thread_sum(const uint32_t *values, size_t count)
{
    const size_t tile = (size_t)blockDim.x * loads * 4;
    const size_t first = blockIdx.x * tile;
    uint32_t sum = 0;
    if (first + tile <= count) {
        for (int i = 0; i < loads; i++) {
            const uint4 x = ((const uint4 *)(values + first))[i * blockDim.x + threadIdx.x];
            sum += x.x + x.y + x.z + x.w;
        }
    } else {
        for (size_t i = first + threadIdx.x; i < count; i += blockDim.x)
            sum += values[i];
    }
    return sum;
}

template <int loads>
static __global__ void sum_in_one_pass(const uint32_t *values, size_t count, uint32_t *result,
                                       unsigned long long *tally)
{
    __shared__ uint32_t of_warp[warp_size];
    uint32_t sum = warp_sum(thread_sum<loads>(values, count));
    if (threadIdx.x % warp_size == 0)
        of_warp[threadIdx.x / warp_size] = sum;
    __syncthreads();
    if (threadIdx.x != 0)
        return;

    // Not a second warp_sum: CUDA 12.4 loses its result on the way into the upper half below.
    for (unsigned warp = 1; warp < blockDim.x / warp_size; warp++)
        sum += of_warp[warp];
    const unsigned long long before = atomicAdd(tally, (unsigned long long)sum << 32 | 1);
    if ((uint32_t)before == gridDim.x - 1) {
        *result = (uint32_t)(before >> 32) + sum;
        *tally = 0;
    }
}

template <int loads>
static cudaError_t launch(const reduction &work, unsigned block, cudaStream_t stream)
{
    sum_in_one_pass<loads><<<blocks_for(work.count, block * loads * 4), block, 0, stream>>>(
        work.values, work.count, work.sum, (unsigned long long *)work.scratch);
    return cudaGetLastError();
}

LAUNCHER cudaError_t launch_sum_tuned(reduction work, cudaStream_t stream)
{
    const device_facts &device = this_device();
    if (device.error != cudaSuccess)
        return device.error;

    // A small array must still reach every SM, so it gets small blocks.
    if (work.count < (size_t)device.sm_count << 16)
        return launch<4>(work, 256, stream);

    // Large tiles make few atomics. A block has no loads in flight while it adds up and waits for
    // its atomic, so an SM gets four blocks, which cover for one another.
    return launch<8>(work, device.threads_per_sm / 4, stream);
}
