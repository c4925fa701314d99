// The triad with one pack of elements for each thread, shared by wide.cu and tuned.cu.
#ifndef GPULAB_NSTREAM_PACKS_CUH
#define GPULAB_NSTREAM_PACKS_CUH

#include "arrays.cuh"
#include "pack.cuh"

template <typename Real, int bytes> static __global__ void triad_packs(arrays<Real> x)
{
    using Pack = pack<Real, bytes>;
    const size_t thread = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if ((thread + 1) * Pack::width <= x.count) {
        Pack a = ((const Pack *)x.a)[thread];
        const Pack b = ((const Pack *)x.b)[thread];
        const Pack c = ((const Pack *)x.c)[thread];
        for (int i = 0; i < Pack::width; i++)
            a.at[i] += b.at[i] + x.scalar * c.at[i];
        ((Pack *)x.a)[thread] = a;
    } else {
        // One thread finds less than a pack left over.
#pragma unroll 1
        for (size_t i = thread * Pack::width; i < x.count; i++)
            x.a[i] += x.b[i] + x.scalar * x.c[i];
    }
}

template <int bytes>
static cudaError_t launch_packs(const triad &work, unsigned block, cudaStream_t stream)
{
    const size_t element_bytes = work.in_float ? sizeof(float) : sizeof(double);
    const unsigned blocks = blocks_for(work.count, bytes / element_bytes * block);
    if (work.in_float)
        triad_packs<float, bytes><<<blocks, block, 0, stream>>>(arrays_of<float>(work));
    else
        triad_packs<double, bytes><<<blocks, block, 0, stream>>>(arrays_of<double>(work));
    return cudaGetLastError();
}

#endif
