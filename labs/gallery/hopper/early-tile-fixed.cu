// The threads wait for the tile at its barrier.
#include "hopper.cuh"

__global__ void fetch(const __grid_constant__ CUtensorMap map)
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
    results[threadIdx.x] = stage.at[threadIdx.x % SIDE][0];
}

int main()
{
    fetch<<<1, WARPGROUP>>>(numbered_tiles(1, CU_TENSOR_MAP_SWIZZLE_128B));
    print_last_result();
}
