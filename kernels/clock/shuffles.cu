// Warp shuffles: the threads of a warp read each other's registers (see warp.cuh).
//
// Five levels of the tree then need neither shared memory nor a barrier. One barrier remains, to
// bring the warps' results together. This is close to what CUB does.
#include "timed.cuh"
#include "warp.cuh"

template <int size, int threads> struct shuffles {
    static constexpr int block = threads;

    static __device__ float minimum(const float *values)
    {
        __shared__ float of_warp[threads / warp_size];
        float minimum = warp_minimum(thread_minimum<size, threads>(values));
        if (threadIdx.x % warp_size == 0)
            of_warp[threadIdx.x / warp_size] = minimum;
        __syncthreads();
        if (threadIdx.x == 0)
            for (int warp = 1; warp < threads / warp_size; warp++)
                minimum = fminf(minimum, of_warp[warp]);
        return minimum;
    }
};

LAUNCHER cudaError_t launch_min_shuffles(block_min work, cudaStream_t stream)
{
    return launch_timed<shuffles>(work, stream);
}
