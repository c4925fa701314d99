// A grid-stride loop: each thread takes every (size of the grid)th element.
//
// The grid no longer depends on the array, so one launch shape serves any size. That is a
// convenience, not a speed-up: blocks are cheap to start, while long-lived ones drift apart and
// scatter their accesses over the memory.
#include "arrays.cuh"
#include "device.cuh"

template <typename Real> static __global__ void triad_loop(arrays<Real> x)
{
    const size_t stride = (size_t)gridDim.x * blockDim.x;
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < x.count; i += stride)
        x.a[i] += x.b[i] + x.scalar * x.c[i];
}

static cudaError_t launch(const triad &work, unsigned blocks, unsigned block, cudaStream_t stream)
{
    if (work.in_float)
        triad_loop<<<blocks, block, 0, stream>>>(arrays_of<float>(work));
    else
        triad_loop<<<blocks, block, 0, stream>>>(arrays_of<double>(work));
    return cudaGetLastError();
}

// As the sample launches it: with a thread for each element, the loop never goes round twice.
LAUNCHER cudaError_t launch_triad_full_grid_loop(triad work, unsigned block, cudaStream_t stream)
{
    return launch(work, blocks_for(work.count, block), block, stream);
}

// Only as many threads as the GPU holds at once.
LAUNCHER cudaError_t launch_triad_grid_stride(triad work, unsigned block, cudaStream_t stream)
{
    const device_facts &device = this_device();
    if (device.error != cudaSuccess)
        return device.error;
    return launch(work, device.sm_count * (device.threads_per_sm / block), block, stream);
}
