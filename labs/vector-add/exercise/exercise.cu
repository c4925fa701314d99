// Brighten an image. problem.h says exactly what is wanted, and `make try` checks it.
//
// 1. Make it right, with a thread for each pixel.
// 2. Make it fast. How many bytes does one of your threads have in flight?
#include "problem.h"

__global__ void brighten_pixels(const uint8_t *in, uint8_t *out, size_t count, uint8_t amount)
{
}

void brighten(const uint8_t *in, uint8_t *out, size_t count, uint8_t amount, cudaStream_t stream)
{
    not_written_yet("fill in brighten_pixels(), and launch it in place of this line.");
    CUDA_CHECK(cudaGetLastError());
}
