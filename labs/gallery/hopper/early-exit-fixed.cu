// Both blocks stay until neither needs the other.
#include "hopper.cuh"

#include <cooperative_groups.h>

__global__ void __cluster_dims__(2, 1, 1) swap()
{
    const cooperative_groups::cluster_group cluster = cooperative_groups::this_cluster();
    __shared__ float own[WARPGROUP / 2];
    own[threadIdx.x] = 100 * cluster.block_rank() + threadIdx.x;
    cluster.sync();
    const float *const theirs = cluster.map_shared_rank(own, 1 - cluster.block_rank());
    results[cluster.thread_rank()] = theirs[threadIdx.x];
    cluster.sync();
}

int main()
{
    swap<<<2, WARPGROUP / 2>>>();
    print_last_result();
}
