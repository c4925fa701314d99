// One thread for each element. It takes a fiftieth of the time of the copies around it, so there
// is no point in tuning it: this lab is about the copies.
#include "streams.h"

static __global__ void square(const float *in, float *out, size_t count)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] = in[i] * in[i];
}

LAUNCHER cudaError_t launch_square(const float *in, float *out, size_t count, unsigned block,
                                   cudaStream_t stream)
{
    square<<<blocks_for(count, block), block, 0, stream>>>(in, out, count);
    return cudaGetLastError();
}
