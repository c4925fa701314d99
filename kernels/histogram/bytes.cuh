// A grid-stride loop over all the bytes, 16 to a load.
#ifndef GPULAB_HISTOGRAM_BYTES_CUH
#define GPULAB_HISTOGRAM_BYTES_CUH

#include "histogram.h"

// Each byte adds 1 to own[its value * spacing]. __byte_perm picks it out in one instruction, and
// fills the rest with byte 4, a zero.
template <unsigned spacing> static __device__ void count_vector(uint32_t *own, uint4 vector)
{
    const uint32_t words[] = {vector.x, vector.y, vector.z, vector.w};
    for (const uint32_t word : words)
        for (unsigned byte = 0; byte < 4; byte++)
            atomicAdd(&own[__byte_perm(word, 0, 0x4440 + byte) * spacing], 1);
}

// A thread makes that many loads before it counts any, so they are in flight together.
template <unsigned spacing, unsigned loads>
static __device__ void count_bytes(uint32_t *own, const histogram &h)
{
    const uint4 *const vectors = (const uint4 *)h.bytes;
    const size_t thread = blockIdx.x * blockDim.x + threadIdx.x, threads = gridDim.x * blockDim.x;
    const size_t vector_count = h.count / sizeof(uint4);
    size_t i = (size_t)blockIdx.x * blockDim.x * loads + threadIdx.x;
    for (; i + (loads - 1) * blockDim.x < vector_count; i += loads * threads) {
        uint4 loaded[loads];
        for (unsigned k = 0; k < loads; k++)
            loaded[k] = vectors[i + k * blockDim.x];
        for (unsigned k = 0; k < loads; k++)
            count_vector<spacing>(own, loaded[k]);
    }
    for (; i < vector_count; i += blockDim.x)
        count_vector<spacing>(own, vectors[i]);

    const size_t leftover = vector_count * sizeof(uint4) + thread;
    if (leftover < h.count)
        atomicAdd(&own[h.bytes[leftover] * spacing], 1);
}

#endif
