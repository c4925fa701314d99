// Atomics: each block adds up its own elements, then adds that to one total.
//
// It is the simplest parallel sum that does not block. But the total must be zeroed first and
// copied out afterwards, which makes three operations on the stream; and with one element a
// thread, few bytes are in flight and many blocks queue at the same address.
#include "async-reduce.h"

static __global__ void sum_with_atomics(const uint32_t *values, size_t count, uint32_t *total)
{
    __shared__ uint32_t of_block;
    if (threadIdx.x == 0)
        of_block = 0;
    __syncthreads();

    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        atomicAdd(&of_block, values[i]);
    __syncthreads();

    if (threadIdx.x == 0)
        atomicAdd(total, of_block);
}

LAUNCHER cudaError_t launch_sum_atomics(reduction work, cudaStream_t stream)
{
    uint32_t *const total = (uint32_t *)work.scratch;
    cudaError_t error = cudaMemsetAsync(total, 0, sizeof *total, stream);
    if (error != cudaSuccess)
        return error;
    const unsigned blocks = blocks_for(work.count, work.block);
    sum_with_atomics<<<blocks, work.block, 0, stream>>>(work.values, work.count, total);
    error = cudaGetLastError();
    if (error != cudaSuccess)
        return error;
    return cudaMemcpyAsync(work.sum, total, sizeof *total, cudaMemcpyDefault, stream);
}
