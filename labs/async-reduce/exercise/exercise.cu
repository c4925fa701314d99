// A dot product. problem.h says exactly what is wanted, and `make try` checks it.
//
// 1. Make it right: each block sums its products and adds them to the result with atomicAdd. What
//    sets the result to 0 first, and does that call block?
// 2. Make it fast. While a block adds up, it has no loads in flight.
#include "problem.h"

__global__ void add_products(dot_arrays d)
{
}

void dot(dot_arrays d, cudaStream_t stream)
{
    not_written_yet("fill in add_products(), and queue the work in place of this line.");
    CUDA_CHECK(cudaGetLastError());
}
