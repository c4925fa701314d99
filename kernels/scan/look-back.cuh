// The parts of a scan in one pass, for look-back.cu and compact-look-back.cu.
#ifndef GPULAB_SCAN_LOOK_BACK_CUH
#define GPULAB_SCAN_LOOK_BACK_CUH

#include "block-scan.cuh"
#include "status.cuh"
#include "vectors.cuh"

// A warp has a run of neighbouring values, which it loads in several turns of a vector a lane.
constexpr unsigned block = 256, turns = 8, turn_values = 4 * warp_size, tile = 4 * turns * block;

struct board {
    unsigned *tickets;
    status *tiles;
};

inline cudaError_t clear_board(board *cleared, const scan &work, cudaStream_t stream)
{
    *cleared = {(unsigned *)work.scratch, (status *)work.scratch + 1};
    const size_t words = 1 + (size_t)blocks_for(work.count, tile);
    return cudaMemsetAsync(work.scratch, 0, words * sizeof(status), stream);
}

// Blocks may start in any order. With tiles given out by ticket, a block waits only for ones that
// are already running.
static __device__ inline unsigned take_ticket(board b)
{
    __shared__ unsigned ticket;
    if (threadIdx.x == 0)
        ticket = atomicAdd(b.tickets, 1);
    __syncthreads();
    return ticket;
}

static __device__ inline unsigned place_in_tile(unsigned turn)
{
    return (threadIdx.x / warp_size * turns + turn) * turn_values + 4 * (threadIdx.x % warp_size);
}

// Replaces each turn's amount by the sum of all that lie before it in the tile. Returns the total.
static __device__ inline uint32_t scan_tile(uint32_t (&amounts)[turns])
{
    uint32_t in_warp = 0;
    for (uint32_t &amount : amounts) {
        const uint32_t sum = warp_inclusive_sum(amount);
        amount = in_warp + sum - amount;
        in_warp += __shfl_sync(whole_warp, sum, warp_size - 1);
    }
    const scanned of_warps =
        block_scan<block>(threadIdx.x % warp_size == warp_size - 1 ? in_warp : 0);
    for (uint32_t &amount : amounts)
        amount += of_warps.before;
    return of_warps.total;
}

// One warp reads 32 earlier tiles at a time, back to the nearest that knows its sum from the start.
static __device__ inline uint32_t look_back(const status *tiles, unsigned own)
{
    const unsigned lane = threadIdx.x;
    uint32_t before = 0;
    for (unsigned end = own;; end -= warp_size) {
        const status word =
            lane < end ? wait_for(&tiles[end - 1 - lane]) : (status)SUM_FROM_START << 32;
        const unsigned complete = __ballot_sync(whole_warp, state_in(word) == SUM_FROM_START);
        const unsigned lanes_wanted = complete ? __ffs(complete) : warp_size;
        before += warp_sum(lane < lanes_wanted ? (uint32_t)word : 0);
        if (complete)
            return before;
    }
}

// A tile publishes its own sum before it waits, so that later ones need not wait for its wait.
static __device__ inline uint32_t sum_before_tile(board b, unsigned own, uint32_t total)
{
    __shared__ uint32_t shared_before;
    if (threadIdx.x < warp_size) {
        if (threadIdx.x == 0)
            publish(&b.tiles[own], OWN_SUM, total);
        const uint32_t before = look_back(b.tiles, own);
        if (threadIdx.x == 0) {
            publish(&b.tiles[own], SUM_FROM_START, before + total);
            shared_before = before;
        }
    }
    __syncthreads();
    return shared_before;
}

#endif
