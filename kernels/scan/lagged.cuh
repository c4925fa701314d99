// The rounds of the lagged scan, for lagged.cu and compact-lagged.cu.
//
// Their `Job` has three functions: amount_of(four values), which is what is scanned; write(s,
// round, the sum before this warp's values); and finish(s, the sum of them all).
#ifndef GPULAB_SCAN_LAGGED_CUH
#define GPULAB_SCAN_LAGGED_CUH

#include "device.cuh"
#include "status.cuh"
#include "vectors.cuh"
#include "warp.cuh"

#include <cuda_pipeline.h>

constexpr unsigned block = 512, warps = block / warp_size, turns = 2;
constexpr unsigned tile_vectors = turns * block, tile = 4 * tile_vectors;
constexpr unsigned lag = 4, slots = lag + 2; // one is being filled, and one added up
constexpr size_t ring_bytes = slots * tile_vectors * sizeof(uint4);

// A warp has a run of neighbouring vectors, and no other warp touches that part of the ring.
static __device__ inline unsigned vector_in_tile(unsigned turn)
{
    return (threadIdx.x / warp_size * turns + turn) * warp_size + threadIdx.x % warp_size;
}

static __device__ inline uint4 &in_ring(unsigned round, unsigned turn)
{
    extern __shared__ uint4 ring[];
    return ring[round % slots * tile_vectors + vector_in_tile(turn)];
}

static __device__ inline size_t index_in(unsigned round, unsigned turn)
{
    return ((size_t)round * gridDim.x + blockIdx.x) * tile + 4 * vector_in_tile(turn);
}

static __device__ inline void start_copy(const scan &s, unsigned round)
{
    for (unsigned turn = 0; turn < turns; turn++) {
        const size_t i = index_in(round, turn);
        if (i + 4 <= s.count)
            __pipeline_memcpy_async(&in_ring(round, turn), &s.in[i], sizeof(uint4));
        else
            in_ring(round, turn) = load_vector(s.in, i, s.count);
    }
    __pipeline_commit();
}

// What each warp has found. It has the slot of its round, so that one barrier a round is enough.
struct round_sums {
    uint32_t of_tile[warps];
    uint32_t of_earlier_blocks[warps], of_all_blocks[warps];
};

static __device__ inline void share_sum(uint32_t (&of_warp)[warps], uint32_t value)
{
    const uint32_t sum = warp_sum(value);
    if (threadIdx.x % warp_size == 0)
        of_warp[threadIdx.x / warp_size] = sum;
}

static __device__ inline uint32_t sum_of_first(const uint32_t (&of_warp)[warps], unsigned count)
{
    const unsigned lane = threadIdx.x % warp_size;
    return warp_sum(lane < count ? of_warp[lane] : 0);
}

// Thread n reads the sum of block n, so there are no more blocks than threads in one.
static __device__ inline void read_round(round_sums &sums, const status *own_word,
                                         status read_early)
{
    uint32_t sum = 0;
    if (threadIdx.x < gridDim.x)
        sum = (uint32_t)(state_in(read_early) != NOTHING_YET ? read_early : wait_for(own_word));
    share_sum(sums.of_earlier_blocks, threadIdx.x < blockIdx.x ? sum : 0);
    share_sum(sums.of_all_blocks, sum);
}

template <typename Job>
static __global__ void __launch_bounds__(block) scan_lagged(scan s, unsigned rounds)
{
    __shared__ round_sums sums[slots];
    status *const board = (status *)s.scratch;
    status read_early = 0;
    uint32_t carry = 0; // of the rounds that have been written
    start_copy(s, 0);
    for (unsigned round = 0; round < rounds + lag; round++) {
        const unsigned old = round - lag;
        start_copy(s, round + 1);
        if (round >= lag)
            read_round(sums[old % slots], &board[old * gridDim.x + threadIdx.x], read_early);
        // Asking a round ahead hides the trip to L2, which would else stop the whole block.
        if (old + 1 < rounds && threadIdx.x < gridDim.x)
            read_early = *(volatile status *)&board[(old + 1) * gridDim.x + threadIdx.x];

        __pipeline_wait_prior(1);
        uint32_t amount = 0;
        for (unsigned turn = 0; turn < turns; turn++)
            amount += Job::amount_of(in_ring(round, turn));
        share_sum(sums[round % slots].of_tile, amount);
        __syncthreads();

        if (threadIdx.x < warp_size && round < rounds) {
            const uint32_t total = sum_of_first(sums[round % slots].of_tile, warps);
            if (threadIdx.x == 0)
                publish(&board[round * gridDim.x + blockIdx.x], OWN_SUM, total);
        }
        if (round >= lag) {
            const round_sums &found = sums[old % slots];
            Job::write(s, old,
                       carry + sum_of_first(found.of_earlier_blocks, warps) +
                           sum_of_first(found.of_tile, threadIdx.x / warp_size));
            carry += sum_of_first(found.of_all_blocks, warps);
        }
    }
    Job::finish(s, carry);
}

// Every block waits for every other, so all must be resident. A cooperative launch promises that.
template <typename Job> static cudaError_t launch_lagged(scan work, cudaStream_t stream)
{
    const unsigned tiles = blocks_for(work.count, tile);
    unsigned blocks = 0;
    RETURN_IF_ERROR(allow_shared_bytes(scan_lagged<Job>, ring_bytes));
    RETURN_IF_ERROR(resident_blocks(scan_lagged<Job>, block, ring_bytes,
                                    tiles < block ? tiles : block, &blocks));
    unsigned rounds = blocks_for(tiles, blocks);
    RETURN_IF_ERROR(
        cudaMemsetAsync(work.scratch, 0, (size_t)rounds * blocks * sizeof(status), stream));
    void *arguments[] = {&work, &rounds};
    return cudaLaunchCooperativeKernel((const void *)scan_lagged<Job>, blocks, block, arguments,
                                       ring_bytes, stream);
}

#endif
