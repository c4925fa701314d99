// The textbook reduction: a tree in shared memory, halved at each step.
//
// It is the easiest to follow and the slowest here, since every level costs a trip to shared
// memory and a barrier for the whole block.
#include "timed.cuh"

template <int size, int threads> struct shared_tree {
    static constexpr int block = threads;

    static __device__ float minimum(const float *values)
    {
        __shared__ float tree[threads];
        tree[threadIdx.x] = thread_minimum<size, threads>(values);
        for (unsigned half = threads / 2; half > 0; half /= 2) {
            __syncthreads(); // the level below must be complete
            if (threadIdx.x < half)
                tree[threadIdx.x] = fminf(tree[threadIdx.x], tree[threadIdx.x + half]);
        }
        return tree[threadIdx.x];
    }
};

LAUNCHER cudaError_t launch_min_shared_tree(block_min work, cudaStream_t stream)
{
    return launch_timed<shared_tree>(work, stream);
}
