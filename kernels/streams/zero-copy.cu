// A kernel that reads or writes host memory itself, across the link.
//
// Each element travels as soon as it can, so both directions are busy from start to end with no
// chunks to manage. A few blocks fill the link; with more, loads and stores come in bursts that
// take turns. It loses wherever data is used twice, because every use crosses the link again.
#include "streams.h"

static __global__ void square_over_link(const float *in, float *out, size_t count)
{
    const size_t stride = (size_t)gridDim.x * blockDim.x;
    size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    for (; i < count / 4; i += stride) {
        const float4 x = ((const float4 *)in)[i];
        ((float4 *)out)[i] = make_float4(x.x * x.x, x.y * x.y, x.z * x.z, x.w * x.w);
    }
    // One thread ends exactly on the up to three elements that are left over.
    for (size_t rest = 4 * i; rest < count; rest++)
        out[rest] = in[rest] * in[rest];
}

LAUNCHER cudaError_t launch_square_over_link(const float *in, float *out, size_t count,
                                             unsigned blocks, cudaStream_t stream)
{
    square_over_link<<<blocks, 512, 0, stream>>>(in, out, count);
    return cudaGetLastError();
}
