// Fused attention with both products on the tensor cores, in the manner of FlashAttention-2.
//
// A warp keeps its queries, scores and results in registers throughout, and shares only k and v.
// Each of those is fetched while the other is in use. A narrow head is padded to 128, and wastes
// the rest.
#include "device.cuh"
#include "fragments.cuh"
#include "tile-copier.cuh"

constexpr int warps = 8, block = warps * warp_size, tile_queries = 16 * warps;
constexpr int slices = WIDEST_HEAD / 16;

typedef swizzled_tile<tile_keys, WIDEST_HEAD> key_tile;
typedef tile_copier<half, tile_keys, WIDEST_HEAD, block> key_copier;

// A key is a row, which is just how mma wants a column of its right operand.
static __device__ void find_scores(score_row &scores, const fragment (&q)[slices], key_tile &k)
{
#pragma unroll
    for (int slice = 0; slice < slices; slice++) {
#pragma unroll
        for (int i = 0; i < tile_keys / 16; i++) {
            const fragment keys = load_fragment(k, 16 * i, 16 * slice);
            mma(scores[2 * i], q[slice], keys.squares[0], keys.squares[2]);
            mma(scores[2 * i + 1], q[slice], keys.squares[1], keys.squares[3]);
        }
    }
}

static __device__ void add_values(result_row &results, const weight_row &weights, key_tile &v)
{
#pragma unroll
    for (int i = 0; i < tile_keys / 16; i++) {
#pragma unroll
        for (int slice = 0; slice < slices; slice++) {
            const fragment values = load_turned_fragment(v, 16 * i, 16 * slice);
            mma(results[2 * slice], weights[i], values.squares[0], values.squares[1]);
            mma(results[2 * slice + 1], weights[i], values.squares[2], values.squares[3]);
        }
    }
}

// Waits for the tile that is on its way. All have then done with the other, so that one is fetched.
static __device__ void swap_tiles(key_copier &from, key_tile &free_tile)
{
    wait_for_copies_except<0>();
    __syncthreads();
    from.start(free_tile);
    close_copy_group();
    from.move_down();
}

static __global__ void __launch_bounds__(block, 1) attend_with_mma(attention a)
{
    extern __shared__ __align__(128) char tile_memory[];
    key_tile &k = ((key_tile *)tile_memory)[0], &v = ((key_tile *)tile_memory)[1];
    const queries own = own_queries(a, tile_queries);
    const int row = threadIdx.x / warp_size * 16;
    key_copier from_k(own.k, a.keys, a.width, {0, 0}), from_v(own.v, a.keys, a.width, {0, 0});

    // The queries pass through v's place on their way to the registers.
    tile_copier<half, tile_queries, WIDEST_HEAD, block>(own.q, a.queries, a.width,
                                                        {(size_t)own.first, 0})
        .start(v);
    close_copy_group();
    swap_tiles(from_k, k);
    fragment q[slices];
#pragma unroll
    for (int slice = 0; slice < slices; slice++)
        q[slice] = load_fragment(v, row, 16 * slice);

    running_rows rows(a);
    result_row results = {};
    const int end = keys_seen_by(a, own.first + tile_queries - 1);
    for (int first_key = 0; first_key < end; first_key += tile_keys) {
        swap_tiles(from_v, v);
        score_row scores = {};
        find_scores(scores, q, k);

        swap_tiles(from_k, k);
        hide_unseen(scores, a, own.first + row, first_key);
        rows.take(scores);
        scale_rows(results, rows.fade);
        weight_row weights;
        round_weights(weights, scores);
        add_values(results, weights, v);
    }
    wait_for_copies_except<0>();
    rows.store(results, a, own.start, own.first + row);
}

LAUNCHER cudaError_t launch_attention_tensor_cores(attention_work work, cudaStream_t stream)
{
    RETURN_IF_ERROR(allow_shared_bytes(attend_with_mma, 2 * sizeof(key_tile)));
    attend_with_mma<<<blocks_of_queries(work.attention, tile_queries), block, 2 * sizeof(key_tile),
                      stream>>>(work.attention);
    return cudaGetLastError();
}
