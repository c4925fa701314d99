// One thread for each element: the first kernel that everyone writes.
//
// Neighbouring threads touch neighbouring addresses, so no byte that is fetched is wasted. But a
// thread has only 8 bytes of loads in flight, and on a GPU with fast memory all its threads
// together ask for less than the memory could deliver while they wait.
#include "vector-add.h"

static __global__ void add(const float *a, const float *b, float *c, size_t count)
{
    // The cast comes first: the product of the two unsigned values would wrap at 2^32.
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        c[i] = a[i] + b[i];
}

LAUNCHER cudaError_t launch_add_original(const float *a, const float *b, float *c, size_t count,
                                         unsigned block, cudaStream_t stream)
{
    add<<<blocks_for(count, block), block, 0, stream>>>(a, b, c, count);
    return cudaGetLastError();
}

LAUNCHER cudaError_t add_original_blocks_per_sm(unsigned block, int *blocks)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, add, (int)block, 0);
}
