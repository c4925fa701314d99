// The stage is released while wgmma may still be reading it.
#include "hopper.cuh"

enum { TILES = 3, PRODUCER = WARPGROUP };

__global__ void add_tiles(const __grid_constant__ CUtensorMap map)
{
    __shared__ tile stage;
    __shared__ uint64_t full, empty;
    if (threadIdx.x == 0) {
        make_barrier(full, 1);
        make_barrier(empty, WARPGROUP);
    }
    __syncthreads();
    for (int turn = 0; turn < TILES && threadIdx.x == PRODUCER; turn++) {
        wait(empty, (turn + 1) % 2);
        arrive_and_expect(full, sizeof stage);
        load_tile(stage, map, turn, full); // flagged
    }
    if (threadIdx.x >= WARPGROUP)
        return;

    float sums[4] = {};
    for (int turn = 0; turn < TILES; turn++) {
        wait(full, turn % 2);
        start_product(sums, stage);
        arrive(empty);
        wait_for_product(sums);
    }
    results[threadIdx.x] = sums[0];
}

int main()
{
    add_tiles<<<1, WARPGROUP + 32>>>(numbered_tiles(TILES, CU_TENSOR_MAP_SWIZZLE_128B));
    print_last_result();
}
