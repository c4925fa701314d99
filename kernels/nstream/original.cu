// One thread for each element.
//
// With doubles, a thread's three loads put 24 bytes in flight, and that already fills the memory
// of an H100: there is next to nothing left to gain. With floats it is half as much, and too few.
#include "arrays.cuh"

template <typename Real> static __global__ void triad_plain(arrays<Real> x)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < x.count)
        x.a[i] += x.b[i] + x.scalar * x.c[i];
}

LAUNCHER cudaError_t launch_triad_original(triad work, unsigned block, cudaStream_t stream)
{
    const unsigned blocks = blocks_for(work.count, block);
    if (work.in_float)
        triad_plain<<<blocks, block, 0, stream>>>(arrays_of<float>(work));
    else
        triad_plain<<<blocks, block, 0, stream>>>(arrays_of<double>(work));
    return cudaGetLastError();
}

LAUNCHER cudaError_t triad_original_blocks_per_sm(unsigned block, int *blocks)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, triad_plain<double>, (int)block,
                                                         0);
}
