// Just enough bytes in flight.
//
// Too few leave the memory idle, as in original.cu. Too many, as wide.cu has on some GPUs, spread
// the accesses over more DRAM pages than can be open at once. So the width of an access and the
// size of a block are worked out from the memory's rate. The gain over wide.cu is about 1%.
#include "device.cuh"
#include "pack.cuh"
#include "vector-add.h"

template <typename Pack>
static __global__ void add_packs(const float *a, const float *b, float *c, size_t count)
{
    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if ((thread + 1) * Pack::width <= count) {
        Pack sum = ((const Pack *)a)[thread];
        const Pack other = ((const Pack *)b)[thread];
        for (int i = 0; i < Pack::width; i++)
            sum.at[i] += other.at[i];
        ((Pack *)c)[thread] = sum;
    } else {
#pragma unroll 1
        for (size_t i = thread * Pack::width; i < count; i++)
            c[i] = a[i] + b[i];
    }
}

template <typename Pack>
static cudaError_t launch(const float *a, const float *b, float *c, size_t count, unsigned block,
                          cudaStream_t stream)
{
    add_packs<Pack><<<blocks_for(count, Pack::width * block), block, 0, stream>>>(a, b, c, count);
    return cudaGetLastError();
}

LAUNCHER cudaError_t launch_add_tuned(const float *a, const float *b, float *c, size_t count,
                                      unsigned /* block */, cudaStream_t stream)
{
    const device_facts &device = this_device();
    if (device.error != cudaSuccess)
        return device.error;

    // Each thread has two loads in flight.
    const double bytes_per_load = bytes_in_flight_wanted(device) / device.threads_per_sm / 2;
    if (bytes_per_load <= 8)
        return launch<pack<float, 8>>(a, b, c, count, 384, stream);

    // Blocks of 768 fill three quarters of an SM's 2048 threads, as 12-byte loads would.
    return launch<pack<float, 16>>(a, b, c, count, bytes_per_load <= 12 ? 768 : 512, stream);
}
