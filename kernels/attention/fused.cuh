// Fused attention with plain arithmetic: in floats for fused.cu, and in doubles for reference.cu.
#ifndef GPULAB_ATTENTION_FUSED_CUH
#define GPULAB_ATTENTION_FUSED_CUH

#include "queries.cuh"
#include "reduce.cuh"
#include "tiles.cuh"

// A block has 32 queries, and takes 32 keys at a time. A lane has one key while it makes scores,
// and four columns of the result while it adds up values.
constexpr int tile = warp_size, block = 256, warp_queries = tile / (block / warp_size);
constexpr int own_columns = WIDEST_HEAD / warp_size;

template <typename Element, int pitch>
static __device__ void load_rows(Element (&rows)[tile][pitch], const half *matrix, size_t count,
                                 size_t width, int first)
{
    for (int i = threadIdx.x; i < tile * (int)width; i += block)
        rows[i / (int)width][i % (int)width] = Element(
            element_or_zero<half>(matrix, count, width, first + i / (int)width, i % (int)width));
}

template <typename Number> struct query_state {
    Number maximum = -INFINITY, sum = 0; // the sum is this lane's part
    Number result[own_columns] = {};

    // Returns the lane's weight. What was added so far fades to match the new maximum.
    __device__ Number take(Number score)
    {
        const Number new_maximum = fmax(maximum, maximum_of_lanes(score));
        const Number fade = exp(maximum - new_maximum), weight = exp(score - new_maximum);
        maximum = new_maximum;
        sum = sum * fade + weight;
        for (Number &column : result)
            column *= fade;
        return weight;
    }
};

// Each key's weights are in that key's lane, which hands them to the whole warp.
template <typename Number>
static __device__ void add_values(query_state<Number> (&states)[warp_queries],
                                  const Number (&weights)[warp_queries],
                                  const half (&v)[tile][WIDEST_HEAD], int lane, int width)
{
    for (int key = 0; key < tile; key++) {
        Number values[own_columns];
        for (int j = 0; j < own_columns; j++)
            values[j] = lane + j * warp_size < width ? (float)v[key][lane + j * warp_size] : 0;
        for (int i = 0; i < warp_queries; i++) {
            const Number weight = __shfl_sync(whole_warp, weights[i], key);
            for (int j = 0; j < own_columns; j++)
                states[i].result[j] += weight * values[j];
        }
    }
}

template <typename Number, typename Result>
static __global__ void __launch_bounds__(block) attend_fused(attention a)
{
    __shared__ float q[tile][WIDEST_HEAD], k[tile][WIDEST_HEAD + 1];
    __shared__ half v[tile][WIDEST_HEAD];
    const queries own = own_queries(a, tile);
    const int lane = threadIdx.x % warp_size, row = threadIdx.x / warp_size * warp_queries;
    const int width = a.width;
    const Number scale = 1 / sqrt((Number)width);
    load_rows(q, own.q, a.queries, width, own.first);

    query_state<Number> states[warp_queries];
    for (int first_key = 0; first_key < keys_seen_by(a, own.first + tile - 1); first_key += tile) {
        load_rows(k, own.k, a.keys, width, first_key);
        load_rows(v, own.v, a.keys, width, first_key);
        __syncthreads();

        Number scores[warp_queries] = {}, weights[warp_queries];
        for (int column = 0; column < width; column++)
            for (int i = 0; i < warp_queries; i++)
                scores[i] += (Number)q[row + i][column] * (Number)k[lane][column];
        for (int i = 0; i < warp_queries; i++) {
            const bool is_seen = first_key + lane < keys_seen_by(a, own.first + row + i);
            weights[i] = states[i].take(is_seen ? scores[i] * scale : (Number)-INFINITY);
        }
        add_values(states, weights, v, lane, width);
        __syncthreads();
    }

#pragma unroll
    for (int i = 0; i < warp_queries; i++) {
        const Number sum = sum_of_lanes(states[i].sum);
        const size_t query = own.first + row + i;
        for (int j = 0; j < own_columns; j++)
            if (query < a.queries && lane + j * warp_size < width)
                ((Result *)a.out)[own.start + query * width + lane + j * warp_size] =
                    Result(states[i].result[j] / sum);
    }
}

template <typename Number, typename Result>
static cudaError_t launch_fused(const attention &work, cudaStream_t stream)
{
    attend_fused<Number, Result><<<blocks_of_queries(work, tile), block, 0, stream>>>(work);
    return cudaGetLastError();
}

#endif
