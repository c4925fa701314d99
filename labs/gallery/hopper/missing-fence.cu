// The threads fill the tile, and only a barrier comes before wgmma reads it.
#include "hopper.cuh"

__global__ void square()
{
    __shared__ tile stage;
    for (int i = threadIdx.x; i < SIDE * SIDE; i += WARPGROUP)
        stage.at[i / SIDE][i % SIDE] = 2.0f;
    __syncthreads();
    float sums[4] = {};
    start_product(sums, stage); // flagged
    wait_for_product(sums);
    results[threadIdx.x] = sums[0];
}

int main()
{
    square<<<1, WARPGROUP>>>();
    print_last_result();
}
