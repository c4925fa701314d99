// Score questions against documents. problem.h says exactly what is wanted, and `make try` checks
// it.
//
// 1. Make it right, with a thread for each score. __half2float() widens a half.
// 2. Make it fast, with wmma. A document is a row here, but a column of the product's right
// operand.
#include "problem.h"

#include <cuda_fp16.h>
#include <mma.h>

__global__ void find_scores(search s)
{
}

void score_all(search s, cudaStream_t stream)
{
    not_written_yet("fill in find_scores(), and launch it in place of this line.");
    CUDA_CHECK(cudaGetLastError());
}
