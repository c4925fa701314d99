// The stopwatch that all the variants share, so that each is timed over the same span: from
// before its first load until its minimum is known.
//
// A variant is a template Method<size, threads> with the block size that it really uses, `block`,
// and a function minimum(values) whose result counts in thread 0.
#ifndef GPULAB_CLOCK_TIMED_CUH
#define GPULAB_CLOCK_TIMED_CUH

#include "clock.h"

static __device__ uint32_t sm_id()
{
    uint32_t id = 0;
#ifdef __CUDA_ARCH__
    asm volatile("mov.u32 %0, %%smid;" : "=r"(id));
#endif
    return id;
}

template <typename Method, int size> static __global__ void timed_minimum(block_min work)
{
    const uint32_t start = (uint32_t)clock();
    const float minimum = Method::minimum(work.values + (size_t)blockIdx.x * size);
    if (threadIdx.x == 0) {
        // The store cannot be issued before the minimum is known, nor the clock be read before it.
        work.minima[blockIdx.x] = minimum;
        const uint32_t end = (uint32_t)clock();
        work.times[blockIdx.x] = {sm_id(), start, end};
    }
}

// Sizes are template arguments so that loops unroll. This finds the instance that was asked for.
template <template <int, int> class Method, int size = 512, int threads = 32>
static cudaError_t launch_timed(const block_min &work, cudaStream_t stream)
{
    if (work.size == size && work.threads == threads) {
        using Instance = Method<size, threads>;
        timed_minimum<Instance, size><<<work.blocks, Instance::block, 0, stream>>>(work);
        return cudaGetLastError();
    }
    if constexpr (threads < 512)
        return launch_timed<Method, size, 2 * threads>(work, stream);
    else if constexpr (size < 2048)
        return launch_timed<Method, 2 * size, 32>(work, stream);
    else
        return cudaErrorInvalidValue;
}

// The smallest of this thread's share. Neighbouring threads load neighbouring floats.
template <int size, int threads> static __device__ float thread_minimum(const float *values)
{
    float minimum = values[threadIdx.x];
    for (int i = 1; i < size / threads; i++)
        minimum = fminf(minimum, values[i * threads + threadIdx.x]);
    return minimum;
}

#endif
