// The library's answer, as the sample has it: cub::BlockReduce with an operator of our own.
//
// CUB reduces each thread's items in registers, each warp with shuffles, and the warps' results
// through shared memory. It knows nothing about our operator, so it cannot take shortcuts.
#include "timed.cuh"

#include <cub/block/block_reduce.cuh>

struct smaller {
    __device__ float operator()(float a, float b) const
    {
        return fminf(a, b);
    }
};

template <int size, int threads> struct with_cub {
    static constexpr int block = threads;

    static __device__ float minimum(const float *values)
    {
        float items[size / threads]; // two, at the sample's sizes
        for (int i = 0; i < size / threads; i++)
            items[i] = values[i * threads + threadIdx.x];
        return cub::BlockReduce<float, threads>().Reduce(items, smaller{});
    }
};

LAUNCHER cudaError_t launch_min_original(block_min work, cudaStream_t stream)
{
    return launch_timed<with_cub>(work, stream);
}
