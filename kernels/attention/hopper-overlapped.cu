// Attention with TMA and wgmma, in the manner of FlashAttention-3.
//
// Hopper's tensor cores are so fast that the softmax takes half as long as the two products. But
// wgmma runs in the background, so one tile's softmax is done while the last one's values are
// added.
#include "device.cuh"
#include "fragments.cuh"
#include "hopper/tma.cuh"
#include "hopper/wgmma.cuh"

constexpr int consumers = 2, block = (consumers + 1) * warpgroup_size, stages = 2;
constexpr int tile_queries = consumers * warpgroup_rows;

typedef swizzled_tile<tile_keys, WIDEST_HEAD> key_tile;

struct shared_memory {
    swizzled_tile<tile_queries, WIDEST_HEAD> q;
    key_tile k[stages], v[stages];
    ring<stages> k_turns, v_turns;
    mbarrier q_landed;
};

struct attention_maps {
    CUtensorMap q, k, v;
};

static __device__ void produce(shared_memory &shared, const attention_maps &maps,
                               const queries &own, int steps)
{
    shared.q_landed.arrive_and_expect(sizeof shared.q);
    load_tile(shared.q, maps.q, {own.first, 0, own.head}, shared.q_landed);
    for (int step = 0; step < steps; step++) {
        const tile_place place = {step * tile_keys, 0, own.head};
        load_tile(shared.k[step % stages], maps.k, place,
                  shared.k_turns.wait_to_fill(step, sizeof(key_tile)));
        load_tile(shared.v[step % stages], maps.v, place,
                  shared.v_turns.wait_to_fill(step, sizeof(key_tile)));
    }
}

static __device__ void start_scores(score_row &scores, shared_memory &shared, int warpgroup,
                                    unsigned step)
{
    shared.k_turns.wait_to_read(step);
    open_wgmma_group();
#pragma unroll
    for (int column = 0; column < WIDEST_HEAD; column += 16)
        wgmma<TRANSPOSED>(scores, describe(shared.q, warpgroup * warpgroup_rows, column),
                          describe(shared.k[step % stages], 0, column), column > 0);
    close_wgmma_group();
}

static __device__ void start_values(result_row &results, const weight_row &weights,
                                    shared_memory &shared, unsigned step)
{
    shared.v_turns.wait_to_read(step);
    pin(results);
    open_wgmma_group();
#pragma unroll
    for (int i = 0; i < tile_keys / 16; i++)
        wgmma(results, weights[i], describe(shared.v[step % stages], 16 * i, 0));
    close_wgmma_group();
}

static __device__ void consume(shared_memory &shared, const attention &a, const queries &own,
                               int steps, int warpgroup)
{
    const int first_query = own.first + threadIdx.x / warp_size * 16;
    running_rows rows(a);
    score_row scores;
    weight_row weights;
    result_row results = {};
    const auto take_scores = [&](int step) {
        pin(scores);
        shared.k_turns.release(step);
        hide_unseen(scores, a, first_query, step * tile_keys);
        rows.take(scores);
    };

    shared.q_landed.wait(0);
    start_scores(scores, shared, warpgroup, 0);
    wait_for_wgmma_except<0>();
    take_scores(0);
    round_weights(weights, scores);

    for (int step = 1; step < steps; step++) {
        start_scores(scores, shared, warpgroup, step);
        scale_rows(results, rows.fade); // while the scores are made
        start_values(results, weights, shared, step - 1);
        wait_for_wgmma_except<1>();
        take_scores(step); // while the values are added
        wait_for_wgmma_except<0>();
        pin(results);
        shared.v_turns.release(step - 1);
        round_weights(weights, scores);
    }

    scale_rows(results, rows.fade);
    start_values(results, weights, shared, steps - 1);
    wait_for_wgmma_except<0>();
    pin(results);
    rows.store(results, a, own.start, first_query);
}

static __global__ void __launch_bounds__(block, 1)
    attend_with_wgmma(const __grid_constant__ attention_maps maps, attention a)
{
    shared_memory &shared = aligned_shared_memory<shared_memory>();
    if (threadIdx.x == 0) {
        shared.k_turns.init(4 * consumers);
        shared.v_turns.init(4 * consumers);
        shared.q_landed.init(1);
    }
    __syncthreads();

    const queries own = own_queries(a, tile_queries);
    const int steps = (keys_seen_by(a, own.first + tile_queries - 1) + tile_keys - 1) / tile_keys;
    const int warpgroup = own_warpgroup();
    if (warpgroup == consumers) {
        lower_registers_to<24>();
        if (threadIdx.x % warpgroup_size == 0)
            produce(shared, maps, own, steps);
    } else {
        raise_registers_to<240>();
        consume(shared, a, own, steps, warpgroup);
    }
}

LAUNCHER cudaError_t launch_attention_hopper(attention_work work, cudaStream_t stream)
{
    const attention &a = work.attention;
    attention_maps maps;
    RETURN_IF_ERROR(map_matrices(&maps.q, a.q, a.heads, a.queries, a.width, tile_queries));
    RETURN_IF_ERROR(map_matrices(&maps.k, a.k, a.heads, a.keys, a.width, tile_keys));
    RETURN_IF_ERROR(map_matrices(&maps.v, a.v, a.heads, a.keys, a.width, tile_keys));
    RETURN_IF_ERROR(allow_shared_bytes(attend_with_wgmma, sizeof(shared_memory)));
    attend_with_wgmma<<<blocks_of_queries(a, tile_queries), block, sizeof(shared_memory), stream>>>(
        maps, a);
    return cudaGetLastError();
}
