// thrust::reduce, called from a kernel of one thread.
//
// A launch does not block, so the caller is free at once. But device code cannot start kernels
// of its own here, and Thrust quietly falls back to a loop: one thread adds every element.
#include "async-reduce.h"

#include <thrust/execution_policy.h>
#include <thrust/reduce.h>

static __global__ void sum_in_one_thread(const uint32_t *values, size_t count, uint32_t *sum)
{
    *sum = thrust::reduce(thrust::device, values, values + count, uint32_t{0});
}

LAUNCHER cudaError_t launch_sum_one_thread(reduction work, cudaStream_t stream)
{
    sum_in_one_thread<<<1, 1, 0, stream>>>(work.values, work.count, work.sum);
    return cudaGetLastError();
}
