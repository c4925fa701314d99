// Step 1: a tree in shared memory. Each of its nine levels is a barrier and a trip to memory.
#include "problem.h"

constexpr int threads_per_block = VALUES / 2;

struct candidate {
    float value;
    uint32_t index;
};

__device__ candidate better(candidate a, candidate b)
{
    return b.value < a.value || (b.value == a.value && b.index < a.index) ? b : a;
}

__device__ uint32_t arg_min(const float *values)
{
    __shared__ candidate best[threads_per_block];
    const uint32_t me = threadIdx.x, other = me + threads_per_block;
    best[me] = better({values[me], me}, {values[other], other});
    for (uint32_t half = threads_per_block / 2; half > 0; half /= 2) {
        __syncthreads();
        if (me < half)
            best[me] = better(best[me], best[me + half]);
    }
    return best[me].index;
}
