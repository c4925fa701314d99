// A product in which one warpgroup only fetches, the producer, and the others only multiply, the
// consumers. A block takes tiles until none are left. The blocks of a cluster take neighbouring
// ones, one above the other, and share b.
#ifndef GPULAB_TENSOR_MATMUL_ROLES_CUH
#define GPULAB_TENSOR_MATMUL_ROLES_CUH

#include "hopper.cuh"

#include <cooperative_groups.h>

template <int consumer_count, int columns, int stage_count, int cluster_size> struct roles {
    static constexpr int consumers = consumer_count, stages = stage_count, cluster = cluster_size;
    static constexpr int block = (consumers + 1) * warpgroup_size;
    typedef stage<consumers * warpgroup_rows, columns> tiles;

    outbox outboxes[4 * consumers];
    stage_ring<tiles, stages> operands;
};

// Every other band of tiles goes from right to left, to start with what is still in L2.
template <typename Roles> static __device__ corner own_corner(tile_grid tiles, unsigned number)
{
    constexpr unsigned band = 16 / Roles::cluster;
    corner first = corner_in_bands<band>(tiles, number);
    if (number / (band * tiles.across) % 2 != 0)
        first.column = (size_t)(tiles.across - 1) * tiles.tile_columns - first.column;
    first.row += blockIdx.x % Roles::cluster * Roles::tiles::rows;
    return first;
}

// Each block fetches its own a, and its share of b for the whole cluster.
template <typename Roles>
static __device__ void fetch_together(Roles &shared, unsigned turn, const mapped_product &from,
                                      corner first, int step)
{
    auto &tiles = shared.operands.stages[turn % Roles::stages];
    mbarrier &landed = shared.operands.turns.wait_to_fill(turn, sizeof tiles);
    load_tile(tiles.a, from.a, {(int)first.row, step * depth, 0}, landed);
    for (int i = blockIdx.x % Roles::cluster; i < tiles.columns / panel_columns;
         i += Roles::cluster)
        multicast_panel(tiles.b.panels[i], from.b,
                        {step * depth, (int)first.column + i * panel_columns, 0}, landed,
                        (1 << Roles::cluster) - 1);
}

// It runs ahead into the next tile while the consumers finish this one. Every other tile goes
// through k backwards, again to start with what is in L2.
template <typename Roles> static __device__ void produce(Roles &shared, const mapped_product &work)
{
    const int steps = steps_of(work.p);
    unsigned turn = 0;
    bool backwards = false;
    for (unsigned tile = blockIdx.x / Roles::cluster; tile < block_count(work.tiles);
         tile += gridDim.x / Roles::cluster) {
        const corner first = own_corner<Roles>(work.tiles, tile);
        for (int i = 0; i < steps; i++, turn++) {
            const int step = backwards ? steps - 1 - i : i;
            if (Roles::cluster > 1)
                fetch_together(shared, turn, work, first, step);
            else
                shared.operands.fetch(turn, work, first, step);
        }
        backwards = !backwards;
    }
}

// A step is started before the last one has ended, so the tensor cores never run dry. A finished
// tile waits in registers, as halves, and is sent during the first steps of the next one.
template <typename Roles>
static __device__ void consume(Roles &shared, const mapped_product &work, int warpgroup)
{
    constexpr int columns = Roles::tiles::columns, panels = columns / panel_columns;
    const int steps = steps_of(work.p), warp = threadIdx.x / warp_size;
    sum_fragment sums[columns / 8];
    fragment finished[columns / 16];
    tile_place finished_at = {-1, 0, 0};
    unsigned turn = 0;

    for (unsigned tile = blockIdx.x / Roles::cluster; tile < block_count(work.tiles);
         tile += gridDim.x / Roles::cluster) {
        for (int step = 0; step < steps; step++, turn++) {
            start_step(sums, shared.operands.wait_for(turn), warpgroup, step == 0);
            wait_for_wgmma_except<1>();
            if (step > 0)
                shared.operands.turns.template release<Roles::cluster>(turn - 1);
#pragma unroll
            for (int i = 0; i < panels; i++)
                if (finished_at.row >= 0 && step == min(4 * i + 1, steps - 1))
                    send_panel(finished, i, shared.outboxes[warp], work.c, finished_at);
        }
        wait_for_wgmma_except<0>();
        pin(sums);
        shared.operands.turns.template release<Roles::cluster>(turn - 1);
#pragma unroll
        for (int i = 0; i < columns / 16; i++)
            finished[i] = rounded(sums[2 * i], sums[2 * i + 1]);
        const corner first = own_corner<Roles>(work.tiles, tile);
        finished_at = {(int)first.row + 16 * warp, (int)first.column, 0};
    }
#pragma unroll
    for (int i = 0; i < panels; i++)
        send_panel(finished, i, shared.outboxes[warp], work.c, finished_at);
    wait_for_stores_except<0>();
}

template <typename Roles> static __device__ void meet()
{
    if (Roles::cluster > 1)
        cooperative_groups::this_cluster().sync();
    else
        __syncthreads();
}

template <typename Roles>
static __global__ void __launch_bounds__(Roles::block, 1)
    multiply_in_roles(const __grid_constant__ mapped_product work)
{
    Roles &shared = aligned_shared_memory<Roles>();
    if (threadIdx.x == 0)
        shared.operands.turns.init(4 * Roles::consumers * Roles::cluster);
    meet<Roles>();

    // Three warpgroups start with 168 registers a thread. The producer needs few of them.
    const int warpgroup = own_warpgroup();
    if (warpgroup == Roles::consumers) {
        if (Roles::consumers > 1)
            lower_registers_to<40>();
        if (threadIdx.x % warpgroup_size == 0)
            produce(shared, work);
    } else {
        if (Roles::consumers > 1)
            raise_registers_to<232>();
        consume(shared, work, warpgroup);
    }
    if (Roles::cluster > 1)
        meet<Roles>(); // others may still arrive at this block's barriers
}

// One block for each SM, less any that would not shorten the longest share of tiles.
template <typename Roles> static cudaError_t launch_persistent(product work, cudaStream_t stream)
{
    mapped_product mapped;
    RETURN_IF_ERROR(this_device().error);
    RETURN_IF_ERROR(map_product<typename Roles::tiles>(&mapped, work, Roles::cluster));
    RETURN_IF_ERROR(allow_shared_bytes(multiply_in_roles<Roles>, sizeof(Roles)));
    const unsigned tiles = block_count(mapped.tiles);
    const unsigned rounds = blocks_for(tiles, this_device().sm_count / Roles::cluster);

    cudaLaunchAttribute cluster = {};
    cluster.id = cudaLaunchAttributeClusterDimension;
    cluster.val.clusterDim = {Roles::cluster, 1, 1};
    const cudaLaunchConfig_t launch = {blocks_for(tiles, rounds) * Roles::cluster,
                                       Roles::block,
                                       sizeof(Roles),
                                       stream,
                                       &cluster,
                                       Roles::cluster > 1};
    return cudaLaunchKernelEx(&launch, multiply_in_roles<Roles>, mapped);
}

#endif
