// The online softmax on the tensor cores' fragments, for tensor-cores.cu and hopper-overlapped.cu.
//
// A warp has 16 queries, and their scores with 128 keys. A lane has parts of two rows, and shares
// each with three neighbours.
#ifndef GPULAB_ATTENTION_FRAGMENTS_CUH
#define GPULAB_ATTENTION_FRAGMENTS_CUH

#include "mma.cuh"
#include "queries.cuh"
#include "reduce.cuh"

constexpr int tile_keys = 128;

typedef sum_fragment score_row[tile_keys / 8];
typedef fragment weight_row[tile_keys / 16];
typedef sum_fragment result_row[WIDEST_HEAD / 8];

// The GPU's own exponential, in one instruction. exp2f() adds three for results near 0.
static __device__ inline float power_of_two(float exponent)
{
    float power;
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(power) : "f"(exponent));
    return power;
}

// Only the last tile, or one on the diagonal, has keys to hide.
static __device__ inline void hide_unseen(score_row &scores, const attention &a, int first_query,
                                          int first_key)
{
    if (first_key + tile_keys <= keys_seen_by(a, first_query))
        return;
#pragma unroll
    for (int lower = 0; lower < 2; lower++) {
        const int seen = keys_seen_by(a, first_query + 8 * lower + fragment_row()) - first_key -
                         fragment_column();
#pragma unroll
        for (int i = 0; i < tile_keys / 4; i++)
            if (i / 2 * 8 + i % 2 >= seen)
                scores[i / 2][2 * lower + i % 2] = -INFINITY;
    }
}

static __device__ inline void scale_rows(result_row &results, const float (&factors)[2])
{
#pragma unroll
    for (int i = 0; i < WIDEST_HEAD / 2; i++)
        results[i / 4][i % 4] *= factors[i % 4 / 2];
}

struct running_rows {
    float scale; // 1 / sqrt(width), and log2(e) to make exp() a power of two
    float maximum[2] = {-INFINITY, -INFINITY}, sum[2] = {0, 0}; // the sum is this lane's part
    float fade[2];                                              // for the results so far

    __device__ explicit running_rows(const attention &a)
        : scale(1.44269504f / sqrtf((float)a.width))
    {
    }

    // Replaces the scores by their weights, relative to the new maximum.
    __device__ void take(score_row &scores)
    {
#pragma unroll
        for (int lower = 0; lower < 2; lower++) {
            float largest = maximum[lower];
#pragma unroll
            for (const sum_fragment &four : scores)
                largest = fmaxf(largest, fmaxf(four[2 * lower], four[2 * lower + 1]));
            largest = maximum_of_lanes<4>(largest);
            fade[lower] = power_of_two((maximum[lower] - largest) * scale);
            maximum[lower] = largest;
            sum[lower] *= fade[lower];
#pragma unroll
            for (int i = 0; i < tile_keys / 4; i++) {
                float &score = scores[i / 2][2 * lower + i % 2];
                score = power_of_two(fmaf(score, scale, -largest * scale));
                sum[lower] += score;
            }
        }
    }

    __device__ void store(result_row &results, const attention &a, size_t start,
                          int first_query) const
    {
        scale_rows(results, {1 / sum_of_lanes<4>(sum[0]), 1 / sum_of_lanes<4>(sum[1])});
        store_sums(results, (half *)a.out + start, a.queries, a.width, first_query, 0);
    }
};

// The sums of one product are laid out as the left operand of the next, so nothing moves.
static __device__ inline void round_weights(weight_row &weights, const score_row &scores)
{
#pragma unroll
    for (int i = 0; i < tile_keys / 16; i++)
        weights[i] = rounded(scores[2 * i], scores[2 * i + 1]);
}

#endif
