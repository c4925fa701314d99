// The triad over a matrix. problem.h says exactly what is wanted, and `make try` checks it.
//
// 1. Make it right, as on a CPU: a thread for each row, and a loop along it.
// 2. Make it fast. Which addresses do the 32 threads of one warp ask for at the same moment?
#include "problem.h"

__global__ void triad(matrices m)
{
}

void matrix_triad(matrices m, cudaStream_t stream)
{
    not_written_yet("fill in triad(), and launch it in place of this line.");
    CUDA_CHECK(cudaGetLastError());
}
