// Distances between points. problem.h says exactly what is wanted, and `make try` checks it.
//
// 1. Make it right, with a thread for each distance.
// 2. Make it fast. How many terms does a thread add for each float that it loads?
#include "problem.h"

__global__ void add_up_distances(points p)
{
}

void find_distances(points p, cudaStream_t stream)
{
    not_written_yet("fill in add_up_distances(), and launch it in place of this line.");
    CUDA_CHECK(cudaGetLastError());
}
