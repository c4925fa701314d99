// A block's arg-min. problem.h says exactly what is wanted, and `make try` checks it.
//
// 1. Make it right, with a tree in shared memory that carries an index beside each value.
// 2. Make it fast. Count the steps that must wait for one another, and the barriers among them.
#include "problem.h"

constexpr int threads_per_block = 0; // up to 1024

__device__ uint32_t arg_min(const float *values)
{
    return 0;
}
