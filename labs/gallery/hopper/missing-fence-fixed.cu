// Each thread passes a proxy fence between its stores and the barrier.
#include "hopper.cuh"

__global__ void square()
{
    __shared__ tile stage;
    for (int i = threadIdx.x; i < SIDE * SIDE; i += WARPGROUP)
        stage.at[i / SIDE][i % SIDE] = 2.0f;
    proxy_fence();
    __syncthreads();
    float sums[4] = {};
    start_product(sums, stage);
    wait_for_product(sums);
    results[threadIdx.x] = sums[0];
}

int main()
{
    square<<<1, WARPGROUP>>>();
    print_last_result();
}
