// Clusters, mbarriers, plain bulk copies, elect, and where shared variables lie.
#include "cases.cuh"

#include <cooperative_groups.h>
#include <cuda/ptx>

namespace cg = cooperative_groups;
namespace ptx = cuda::ptx;

enum { THREADS = 64, EACH_BLOCK = 1024, BLOCKS = 16 };
static uint32_t *results;

static __device__ uint32_t *own_part(uint32_t *all)
{
    return all + cg::this_grid().block_rank() * EACH_BLOCK;
}

template <typename T> static __device__ T *in_block(T *own, unsigned rank)
{
    return cg::this_cluster().map_shared_rank(own, rank);
}

static __global__ void positions(uint32_t *out)
{
    __shared__ uint32_t own;
    const cg::cluster_group cluster = cg::this_cluster();
    const dim3 triples[] = {cluster.block_index(), cluster.dim_blocks(), __clusterIdx(),
                            __clusterGridDimInClusters()};
    out = own_part(out);
    for (int i = 0; i < 4 && threadIdx.x == 0; i++)
        *out++ = triples[i].x, *out++ = triples[i].y, *out++ = triples[i].z;
    if (threadIdx.x == 0)
        *out++ = cluster.block_rank(), *out++ = cluster.num_blocks(),
        *out++ = __clusterDimIsSpecified();
    for (unsigned rank = 0; rank < cluster.num_blocks() && threadIdx.x == 0; rank++) {
        const uint32_t *const there = in_block(&own, rank);
        *out++ = cluster.query_shared_rank(there) * 4 + __isClusterShared(there) * 2 +
                 __isCtaShared(there);
    }
}

static __global__ void neighbours(uint32_t *out)
{
    __shared__ uint32_t words[THREADS], total;
    const cg::cluster_group cluster = cg::this_cluster();
    const unsigned next = (cluster.block_rank() + 1) % cluster.num_blocks();
    if (threadIdx.x == 0)
        total = 0;
    cluster.sync();
    in_block(words, next)[threadIdx.x] = cg::this_grid().thread_rank();
    atomicAdd(in_block(&total, 0), threadIdx.x + next);
    cluster.barrier_arrive();
    cluster.barrier_wait();
    own_part(out)[threadIdx.x] =
        in_block(words, next)[THREADS - 1 - threadIdx.x] + *in_block(&total, 0);
    cluster.sync();
}

// Each block gets a multicast, a copy, a sum, and single stores from the block before it.
static __global__ void deliveries(uint32_t *out)
{
    __shared__ __align__(16) uint32_t own[THREADS], got[5][THREADS];
    __shared__ uint64_t landed;
    const cg::cluster_group cluster = cg::this_cluster();
    const unsigned next = (cluster.block_rank() + 1) % cluster.num_blocks(), t = threadIdx.x;
    uint64_t *const theirs = in_block(&landed, next);
    own[t] = cg::this_grid().thread_rank() * 3;
    got[2][t] = got[4][t] = t;
    if (t == 0)
        make_barrier(&landed, 1);
    asm volatile("fence.mbarrier_init.release.cluster; fence.proxy.async;" ::: "memory");
    cluster.sync();
    if (t == 0) {
        arrive_and_expect(&landed, sizeof got);
        if (next == 0)
            ptx::cp_async_bulk(ptx::space_cluster, ptx::space_global, got[0],
                               out + BLOCKS * EACH_BLOCK, sizeof own, &landed,
                               (uint16_t)((1 << cluster.num_blocks()) - 1));
        ptx::cp_async_bulk(ptx::space_cluster, ptx::space_shared, in_block(got[1], next), own,
                           sizeof own, theirs);
        ptx::cp_reduce_async_bulk(ptx::space_cluster, ptx::space_shared, ptx::op_add,
                                  in_block(got[2], next), own, sizeof own, theirs);
    }
    const uint32_t four[] = {t, next, 7, 8};
    if (t < 16)
        ptx::st_async(in_block(&got[3][t], next), t + next, theirs);
    if (t >= 16 && t % 4 == 0)
        ptx::st_async(in_block(&got[3][t], next), four, theirs);
    ptx::red_async(ptx::op_max, in_block(&got[4][t], next), 20 + next, theirs);
    wait_for(&landed, 0);
    fence_and_meet();
    if (t == 0) {
        ptx::cp_async_bulk(ptx::space_global, ptx::space_shared, own_part(out), got, sizeof got);
        ptx::cp_reduce_async_bulk(ptx::space_global, ptx::space_shared, ptx::op_xor_op,
                                  own_part(out) + 512, got[0], sizeof got);
        ptx::cp_async_bulk_commit_group();
        ptx::cp_async_bulk_wait_group_read(ptx::n32_t<0>());
    }
    cluster.sync();
}

// After each step, whether the phases of both parities are over.
static __global__ void phases(uint32_t *out)
{
    __shared__ uint64_t barrier;
    out = own_part(out);
#define STEP(text)                                            \
    asm volatile(text ::"r"(in_shared(&barrier)) : "memory"); \
    *out++ = is_over(&barrier, 0) + 2 * is_over(&barrier, 1)
    if (threadIdx.x == 0) {
        STEP("mbarrier.init.shared.b64 [%0], 3;");
        STEP("mbarrier.expect_tx.shared.b64 [%0], 100;");
        STEP("mbarrier.arrive.shared.b64 _, [%0], 2;");
        STEP("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 28;");
        STEP("mbarrier.complete_tx.shared.b64 [%0], 64;");
        STEP("mbarrier.complete_tx.shared.b64 [%0], 64;");
        STEP("mbarrier.complete_tx.shared.b64 [%0], 32;");
        STEP("mbarrier.arrive_drop.shared.b64 _, [%0], 2;");
        STEP("mbarrier.arrive.expect_tx.shared.b64 _, [%0], 32;");
        STEP("mbarrier.arrive.relaxed.cluster.shared::cluster.b64 _, [%0];");
    }
}

static __global__ void elections(uint32_t *out)
{
    for (uint32_t mask : {0xFFFFFFFFU, 0x00F0FF00U, 0x80000000U}) {
        uint32_t leader = 99, is_leader = 99;
        if (mask >> threadIdx.x % 32 & 1)
            asm volatile("{.reg .pred p; elect.sync %0|p, %2; selp.u32 %1, 1, 0, p;}"
                         : "=r"(leader), "=r"(is_leader)
                         : "r"(mask));
        own_part(out)[threadIdx.x] = 100 * leader + is_leader;
        out += THREADS;
    }
}

// The tensor copy never runs, but gives the program's variables their places.
static __global__ void places(uint32_t *out)
{
    __shared__ char three[3];
    __shared__ uint64_t barriers[3];
    __shared__ __align__(128) char tile[200];
    __shared__ float five[5];
    extern __shared__ __align__(16) char dynamic[];
    const void *const all[] = {five, tile, three, barriers, dynamic};
    if (threadIdx.x < 5)
        own_part(out)[threadIdx.x] = in_shared(all[threadIdx.x]) % (1 << 18);
    if (!out)
        asm volatile(
            "cp.async.bulk.prefetch.tensor.1d.L2.global [%0, {0}];"
            "cp.async.bulk.tensor.1d.global.shared::cta.bulk_group [%0, {0}], [%1];" ::"l"(out),
            "r"(in_shared(tile)));
}

static __global__ void __cluster_dims__(2, 1, 1) in_pairs(uint32_t *)
{
}
static __global__ void __launch_bounds__(THREADS, 1, 2) in_small_clusters(uint32_t *)
{
}

static cudaError_t launch(void (*kernel)(uint32_t *), dim3 grid, dim3 cluster)
{
    cudaLaunchAttribute shape = {cudaLaunchAttributeClusterDimension};
    shape.val.clusterDim = {cluster.x, cluster.y, cluster.z};
    const cudaLaunchConfig_t config = {grid, THREADS, 16, 0, &shape, cluster.x > 0};
    const cudaError_t error = cudaLaunchKernelEx(&config, kernel, results);
    cudaGetLastError();
    return error;
}

static void run(const char *name, void (*kernel)(uint32_t *), dim3 grid, dim3 cluster)
{
    static uint32_t first[(BLOCKS + 1) * EACH_BLOCK];
    for (uint32_t &word : first)
        word = below(1000);
    CHECK(cudaMemcpy(results, first, sizeof first, cudaMemcpyHostToDevice));
    CHECK(launch(kernel, grid, cluster));
    print_digest(name, results, sizeof first);
}

#define RUN(...) run(#__VA_ARGS__, __VA_ARGS__)
#define TRY(...) printf("%s: %s\n", #__VA_ARGS__, cudaGetErrorName(launch(__VA_ARGS__)))

int main()
{
    CHECK(cudaMalloc(&results, (BLOCKS + 1) * EACH_BLOCK * sizeof *results));
    TRY(in_pairs, 3, 0);
    TRY(in_pairs, 4, 2);
    TRY(in_pairs, 4, 4);
    TRY(positions, 6, 4);
    TRY(positions, 6, 3);
    TRY(positions, 9, 9);
    TRY(positions, 4, {2, 0, 1});
    TRY(in_small_clusters, 4, 4);
    CHECK(cudaFuncSetAttribute(neighbours, cudaFuncAttributeNonPortableClusterSizeAllowed, 1));
    TRY(neighbours, 17, 17);
    RUN(positions, {4, 2, 2}, {2, 2, 1});
    RUN(positions, {2, 4, 2}, {1, 2, 2});
    RUN(positions, 3, 1);
    RUN(positions, 3, 0);
    RUN(neighbours, 12, 3);
    RUN(neighbours, 16, 16);
    RUN(neighbours, 2, 0);
    RUN(phases, 2, 2);
    RUN(elections, 1, 0);
    RUN(places, 2, 2);
    RUN(deliveries, 8, 4);
    RUN(deliveries, {2, 2}, {1, 2});
    CHECK(cudaFree(results));
}
