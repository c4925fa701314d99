// Hopper's rules, beyond the gallery's. A case that gpulab.sim/hopper.exp does not list must pass,
// and in the others a comment marks the fault.
#include "../../labs/gallery/hopper/hopper.cuh"
#include "../programs/runtime-cases.h"

#include <cooperative_groups.h>

namespace cg = cooperative_groups;

static CUtensorMap one_tile()
{
    return numbered_tiles(1, CU_TENSOR_MAP_SWIZZLE_128B);
}

static float last_result()
{
    float last;
    OK(cudaMemcpyFromSymbol(&last, results, sizeof last, sizeof results - sizeof last));
    return last;
}

// ---- Copies ----

enum fetching { BY_ONE_AND_BARRIER, BY_ONE_ALONE, UNINITIALISED, TOO_FEW_ARRIVE, MISALIGNED };

__global__ void fetch(const __grid_constant__ CUtensorMap map, fetching how)
{
    __shared__ tile stages[2];
    __shared__ uint64_t landed;
    if (threadIdx.x == 0 && how != UNINITIALISED)
        make_barrier(landed, how == TOO_FEW_ARRIVE ? 2 : 1);
    __syncthreads();
    tile &target = *(tile *)((char *)stages + (how == MISALIGNED ? 64 : 0));
    if (threadIdx.x == 0 && how != UNINITIALISED) {
        arrive_and_expect(landed, sizeof target);
        load_tile(target, map, 0, landed); // misaligned
    }
    if (threadIdx.x == 0 || (how != BY_ONE_AND_BARRIER && how != BY_ONE_ALONE))
        wait(landed, 0); // arrivals uninitialised
    if (how == BY_ONE_AND_BARRIER)
        __syncthreads();
    if (how != BY_ONE_ALONE || threadIdx.x != 0)
        results[threadIdx.x] = stages[0].at[1][2]; // alone
}

CASE(one_thread_may_wait_for_all)
{
    fetch<<<1, WARPGROUP>>>(one_tile(), BY_ONE_AND_BARRIER);
    EXPECT(last_result() == 1);
}

#define FAULT(name, ...) \
    CASE(name)           \
    {                    \
        __VA_ARGS__;     \
    }

FAULT(alone, fetch<<<1, WARPGROUP>>>(one_tile(), BY_ONE_ALONE))
FAULT(uninitialised, fetch<<<1, WARPGROUP>>>(one_tile(), UNINITIALISED))
FAULT(arrivals, fetch<<<1, WARPGROUP>>>(one_tile(), TOO_FEW_ARRIVE))
FAULT(misaligned, fetch<<<1, WARPGROUP>>>(one_tile(), MISALIGNED))

__global__ void fetch_by_copy_of_map(CUtensorMap map)
{
    __shared__ tile stage;
    __shared__ uint64_t landed;
    make_barrier(landed, 1);
    load_tile(stage, map, 0, landed); // by_value
}

FAULT(by_value, fetch_by_copy_of_map<<<1, 1>>>(one_tile()))

__device__ void store_bulk(float *to, const float *from, uint32_t bytes)
{
    asm volatile("cp.async.bulk.global.shared::cta.bulk_group [%0], [%1], %2;"
                 "cp.async.bulk.commit_group;" ::"l"(to),
                 "r"(in_shared(from)), "r"(bytes)
                 : "memory");
}

enum sending { FENCE_BEFORE, FENCE_AFTER, ONE_FENCES, DOES_NOT_WAIT, HALF_WRITTEN, TOO_LONG };

__global__ void send(float *out, sending how)
{
    __shared__ __align__(16) float rows[2][WARPGROUP];
    for (int turn = 0; turn < 2; turn++) {
        if (how != HALF_WRITTEN || threadIdx.x < WARPGROUP / 2)
            rows[0][threadIdx.x] = turn + threadIdx.x; // reused
        if (how != FENCE_AFTER && (how != ONE_FENCES || threadIdx.x == 0))
            proxy_fence();
        __syncthreads();
        if (threadIdx.x == 0) {
            if (how == FENCE_AFTER)
                proxy_fence();
            const uint32_t bytes = sizeof *rows * (how == TOO_LONG ? 2 : 1);
            store_bulk(out + turn * WARPGROUP, rows[0], bytes); // one_fence too_long
            if (how != DOES_NOT_WAIT)
                asm volatile("cp.async.bulk.wait_group.read 0;" ::: "memory");
        }
        __syncthreads();
    }
}

static float sent(sending how, size_t index)
{
    float *const out = garbage<float>(2 * WARPGROUP);
    send<<<1, WARPGROUP>>>(out, how);
    return element(out, index);
}

CASE(a_proxy_fence_may_be_on_either_side_of_the_barrier)
{
    EXPECT(sent(FENCE_BEFORE, 2 * WARPGROUP - 1) == WARPGROUP);
    EXPECT(sent(FENCE_AFTER, 2 * WARPGROUP - 1) == WARPGROUP);
}

CASE(a_copy_may_move_garbage_that_is_never_used)
{
    EXPECT(sent(HALF_WRITTEN, 3) == 3);
}

FAULT(one_fence, sent(ONE_FENCES, 0))
FAULT(reused, sent(DOES_NOT_WAIT, 0))
FAULT(too_long, send<<<1, WARPGROUP>>>(garbage<float>(WARPGROUP), TOO_LONG))
FAULT(garbage_sent, sent(HALF_WRITTEN, WARPGROUP - 1))

// ---- Products ----

enum multiplying { WHOLE_TILE, UPPER_ROWS, ONE_WARP, OWN_TILES, KEEPS_SUM, CLEARS_SUM };

__global__ void multiply(multiplying how)
{
    __shared__ tile stages[2];
    for (int i = threadIdx.x; i < (how == UPPER_ROWS ? 8 : SIDE) * SIDE; i += blockDim.x)
        stages[0].at[i / SIDE][i % SIDE] = stages[1].at[i / SIDE][i % SIDE] = 1.0f;
    proxy_fence();
    __syncthreads();
    float sums[4] = {}, kept = 0;
    const tile &own = stages[how == OWN_TILES ? threadIdx.x / 64 : 0];
    if (how != ONE_WARP || threadIdx.x < 32)
        start_product(sums, own); // one_warp own_tiles small_block
    if (how == KEEPS_SUM)
        kept = sums[1]; // kept
    if (how == CLEARS_SUM)
        sums[2] = 0; // cleared
    wait_for_product(sums);
    results[threadIdx.x] = sums[0] + kept;
}

CASE(only_the_rows_that_had_garbage_are_undefined)
{
    multiply<<<1, WARPGROUP>>>(UPPER_ROWS);
    float first;
    OK(cudaMemcpyFromSymbol(&first, results, sizeof first));
    EXPECT(first == 16);
}

__global__ void multiply_through_pointer()
{
    __shared__ tile stage;
    void (*volatile const start)(float(&)[4], const tile &) = start_product;
    for (int i = threadIdx.x; i < SIDE * SIDE; i += blockDim.x)
        stage.at[i / SIDE][i % SIDE] = 1.0f;
    proxy_fence();
    __syncthreads();
    float sums[4] = {};
    start(sums, stage);
    wait_for_product(sums);
    results[threadIdx.x] = sums[0];
}

CASE(a_product_may_be_called_through_a_pointer)
{
    multiply_through_pointer<<<1, WARPGROUP>>>();
    EXPECT(last_result() == 16);
}

FAULT(garbage_multiplied, multiply<<<1, WARPGROUP>>>(UPPER_ROWS); last_result())
FAULT(one_warp, multiply<<<1, WARPGROUP>>>(ONE_WARP))
FAULT(own_tiles, multiply<<<1, WARPGROUP>>>(OWN_TILES))
FAULT(small_block, multiply<<<1, 64>>>(WHOLE_TILE))
FAULT(kept, multiply<<<1, WARPGROUP>>>(KEEPS_SUM))
FAULT(cleared, multiply<<<1, WARPGROUP>>>(CLEARS_SUM))

__global__ void __launch_bounds__(3 * WARPGROUP, 1) trade_registers()
{
    if (threadIdx.x < WARPGROUP)
        asm volatile("setmaxnreg.dec.sync.aligned.u32 40;");
    else
        asm volatile("setmaxnreg.inc.sync.aligned.u32 248;"); // greedy
}

FAULT(greedy, trade_registers<<<1, 3 * WARPGROUP>>>())

// ---- Clusters ----

enum visiting { POLITELY, TOO_SOON, RACING, FAR_AWAY, ONE_SYNCS, LEAVES_EARLY };

__global__ void __cluster_dims__(2, 1, 1) visit(visiting how)
{
    const cg::cluster_group cluster = cg::this_cluster();
    __shared__ float own[64];
    if (how != TOO_SOON)
        cluster.sync();
    float *const theirs =
        cluster.map_shared_rank(own, how == FAR_AWAY ? 2 : 1 - cluster.block_rank()); // far_away
    theirs[threadIdx.x] = blockIdx.x;                                                 // too_soon
    if (how == LEAVES_EARLY && threadIdx.x >= 32)
        return;
    if (how == RACING || (how == ONE_SYNCS && threadIdx.x < 32))
        __syncthreads();
    else
        cluster.sync();                                                           // one_syncs
    results[64 * (blockIdx.x % 2) + threadIdx.x] = own[63 - threadIdx.x] * 0 + 5; // racing
    cluster.sync();
}

CASE(threads_that_have_ended_count_as_arrived)
{
    visit<<<2, 64>>>(LEAVES_EARLY);
}

FAULT(too_soon, visit<<<2, 64>>>(TOO_SOON))
FAULT(racing, visit<<<2, 64>>>(RACING))
FAULT(far_away, visit<<<2, 64>>>(FAR_AWAY))
FAULT(one_syncs, visit<<<2, 64>>>(ONE_SYNCS))
FAULT(odd_grid, visit<<<3, 64>>>(POLITELY)) // odd_grid

__global__ void __cluster_dims__(4, 1, 1) count_in_clusters(unsigned *total)
{
    const cg::cluster_group cluster = cg::this_cluster();
    __shared__ unsigned count;
    count = 0;
    cluster.sync();
    atomicAdd(cluster.map_shared_rank(&count, threadIdx.x % 4), 1);
    cluster.sync();
    if (threadIdx.x == 0)
        total[blockIdx.x] = count;
}

CASE(many_clusters_run_on_several_cores)
{
    unsigned *const total = garbage<unsigned>(200);
    count_in_clusters<<<200, 96>>>(total);
    EXPECT(element(total, 0) == 96 && element(total, 199) == 96);
}

// ---- Launches that overlap ----

__global__ void produce(int *value)
{
    cudaTriggerProgrammaticLaunchCompletion();
    *value = 7;
}

__global__ void consume(const int *value, int waiting_threads)
{
    if (threadIdx.x < waiting_threads)
        cudaGridDependencySynchronize();
    __syncthreads();
    results[threadIdx.x] = *value; // overlaps
}

static void launch_pair(int waiting_threads)
{
    int *const value = zeroed_ints(1);
    cudaLaunchAttribute overlaps = {cudaLaunchAttributeProgrammaticStreamSerialization};
    overlaps.val.programmaticStreamSerializationAllowed = 1;
    const cudaLaunchConfig_t config = {1, WARPGROUP, 0, 0, &overlaps, 1};
    produce<<<1, 1>>>(value);
    OK(cudaLaunchKernelEx(&config, consume, (const int *)value, waiting_threads));
    EXPECT(last_result() == 7);
}

CASE(a_launch_that_overlaps_sees_the_other_after_its_wait)
{
    launch_pair(WARPGROUP);
    launch_pair(1);
}

FAULT(overlaps, launch_pair(0))
