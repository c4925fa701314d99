// The logarithm of a sum of exponentials. problem.h says exactly what is wanted, and `make try`
// checks it.
//
// 1. Make it right: store the scores, find each row's maximum, and add up exp(score - maximum).
// 2. Make it fast. Must a score be stored at all?
#include "problem.h"

__global__ void reduce_rows(scoring s)
{
}

void log_sum_exp(scoring s, cudaStream_t stream)
{
    not_written_yet("fill in reduce_rows(), and launch it in place of this line.");
    CUDA_CHECK(cudaGetLastError());
}
