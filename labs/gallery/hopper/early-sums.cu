// The sums are read while wgmma may still be working on them.
#include "hopper.cuh"

__global__ void square(const __grid_constant__ CUtensorMap map)
{
    __shared__ tile stage;
    __shared__ uint64_t landed;
    if (threadIdx.x == 0) {
        make_barrier(landed, 1);
        arrive_and_expect(landed, sizeof stage);
        load_tile(stage, map, 0, landed);
    }
    __syncthreads();
    wait(landed, 0);
    float sums[4] = {};
    start_product(sums, stage);
    results[threadIdx.x] = sums[0]; // flagged
    wait_for_product(sums);
}

int main()
{
    square<<<1, WARPGROUP>>>(numbered_tiles(1, CU_TENSOR_MAP_SWIZZLE_128B));
    print_last_result();
}
