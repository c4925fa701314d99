// 16-byte accesses: each thread adds four floats.
//
// The same threads now keep four times the bytes in flight, which is enough to fill the memory's
// queues. It gains nothing where the plain kernel already fills them, and a small array gets a
// quarter of the threads.
#include "vector-add.h"

static __global__ void add_wide(const float *a, const float *b, float *c, size_t count)
{
    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (4 * thread + 4 <= count) {
        const float4 x = ((const float4 *)a)[thread];
        const float4 y = ((const float4 *)b)[thread];
        ((float4 *)c)[thread] = make_float4(x.x + y.x, x.y + y.y, x.z + y.z, x.w + y.w);
    } else {
        // One thread finds up to three elements left over.
        for (size_t i = 4 * thread; i < count; i++)
            c[i] = a[i] + b[i];
    }
}

LAUNCHER cudaError_t launch_add_wide(const float *a, const float *b, float *c, size_t count,
                                     unsigned block, cudaStream_t stream)
{
    add_wide<<<blocks_for(count, 4 * block), block, 0, stream>>>(a, b, c, count);
    return cudaGetLastError();
}
