// llm.c's method: a block for each row, which it reads three times.
//
// The passes find the maximum, the sum and the weights. Caches serve much of the later two, but
// while they run, the block asks nothing of the memory.
#include "three-passes.cuh"

static __global__ void softmax_in_three_passes(softmax s)
{
    const size_t start = blockIdx.x * s.columns;
    softmax_of_row(s.in + start, s.out + start, s.columns);
}

LAUNCHER cudaError_t launch_softmax_original(attention_work work, cudaStream_t stream)
{
    softmax_in_three_passes<<<work.softmax.rows, block, 0, stream>>>(work.softmax);
    return cudaGetLastError();
}
