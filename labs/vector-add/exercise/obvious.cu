// Step 1: a thread for each pixel. A warp's load brings 32 bytes, where it could bring 512.
#include "problem.h"

__global__ void brighten_pixels(const uint8_t *in, uint8_t *out, size_t count, uint8_t amount)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < count)
        out[i] = min(in[i] + amount, 255);
}

void brighten(const uint8_t *in, uint8_t *out, size_t count, uint8_t amount, cudaStream_t stream)
{
    const unsigned block = 256;
    brighten_pixels<<<(count + block - 1) / block, block, 0, stream>>>(in, out, count, amount);
    CUDA_CHECK(cudaGetLastError());
}
