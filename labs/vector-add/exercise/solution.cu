// Step 2: sixteen pixels a thread, in one load and one store. __vaddus4 adds four pairs of bytes
// with saturation, so the arithmetic keeps up.
#include "problem.h"

constexpr size_t width = sizeof(uint4);

__global__ void brighten_pixels(const uint8_t *in, uint8_t *out, size_t count, uint8_t amount)
{
    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if ((thread + 1) * width <= count) {
        const unsigned in_each_byte = amount * 0x01010101U;
        const uint4 pixels = ((const uint4 *)in)[thread];
        ((uint4 *)out)[thread] =
            make_uint4(__vaddus4(pixels.x, in_each_byte), __vaddus4(pixels.y, in_each_byte),
                       __vaddus4(pixels.z, in_each_byte), __vaddus4(pixels.w, in_each_byte));
    } else {
        for (size_t i = thread * width; i < count; i++)
            out[i] = min(in[i] + amount, 255);
    }
}

void brighten(const uint8_t *in, uint8_t *out, size_t count, uint8_t amount, cudaStream_t stream)
{
    const unsigned block = 256;
    const size_t tile = block * width;
    brighten_pixels<<<(count + tile - 1) / tile, block, 0, stream>>>(in, out, count, amount);
    CUDA_CHECK(cudaGetLastError());
}
