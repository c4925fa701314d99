// Onesweep with tiles of any size, for onesweep.cu and tuned.cu.
#ifndef GPULAB_SORT_ONESWEEP_CUH
#define GPULAB_SORT_ONESWEEP_CUH

#include "device.cuh"
#include "tile.cuh"

// A count, and above it a stamp that says what is counted. Each pass has two higher stamps than the
// one before, so the words are cleared only once.
typedef unsigned long long status;

struct digit_board {
    uint32_t totals[digit_passes][digits];
    unsigned tickets[digit_passes];
    // A status for each digit of each tile follows.
};

// How many keys have each digit does not depend on their order, so one reading serves all passes.
static __global__ void count_all_digits(const uint32_t *keys, size_t count, digit_board *b)
{
    __shared__ uint32_t own[digit_passes][digits];
    for (auto &of_pass : own)
        of_pass[threadIdx.x] = 0;
    __syncthreads();
    const auto add = [&](uint32_t key) {
        for (unsigned n = 0; n < digit_passes; n++)
            atomicAdd(&own[n][digit_of(key, n)], 1);
    };
    const size_t thread = blockIdx.x * digits + threadIdx.x, vectors = count / 4;
    for (size_t i = thread; i < vectors; i += (size_t)gridDim.x * digits) {
        const uint4 four = ((const uint4 *)keys)[i];
        add(four.x), add(four.y), add(four.z), add(four.w);
    }
    if (4 * vectors + thread < count)
        add(keys[4 * vectors + thread]);
    __syncthreads();
    for (unsigned n = 0; n < digit_passes; n++)
        atomicAdd(&b->totals[n][threadIdx.x], own[n][threadIdx.x]);
}

// Decoupled look-back, as in the scan lab, by one thread for each digit.
struct looked_up_runs {
    volatile status *of_digit; // this thread's, in the first tile
    unsigned tile_number, pass_number;
    uint32_t smaller_digits; // the keys that have them

    __device__ status stamp(bool is_from_start) const
    {
        return (status)(2 * pass_number + 1 + is_from_start) << 32;
    }

    __device__ void announce(uint32_t count) const
    {
        of_digit[(size_t)tile_number * digits] = stamp(false) | count;
    }

    __device__ uint32_t start(uint32_t count, uint32_t) const
    {
        uint32_t before = 0;
        status word = 0;
        for (unsigned earlier = tile_number; earlier > 0 && word < stamp(true); earlier--) {
            do
                word = of_digit[(size_t)(earlier - 1) * digits];
            while (word < stamp(false));
            before += (uint32_t)word;
        }
        of_digit[(size_t)tile_number * digits] = stamp(true) | (before + count);
        return smaller_digits + before;
    }
};

// Left alone, the compiler takes so many registers that an SM holds one block, and idles at its
// barriers. With 1024 threads on an SM, each has 64.
template <typename Tile>
static __global__ void __launch_bounds__(Tile::block, 1024 / Tile::block)
    sweep(pass p, unsigned pass_number, digit_board *b)
{
    __shared__ unsigned ticket;
    if (threadIdx.x == 0)
        ticket = atomicAdd(&b->tickets[pass_number], 1);
    const uint32_t total = threadIdx.x < digits ? b->totals[pass_number][threadIdx.x] : 0;
    // The scan's barrier serves for the ticket too.
    const uint32_t smaller = block_scan<Tile::block>(total).before;
    sort_tile<Tile>(p, pass_number, ticket,
                    looked_up_runs{(status *)(b + 1) + threadIdx.x, ticket, pass_number, smaller});
}

template <typename Tile>
static cudaError_t launch_onesweep(const sorting &work, cudaStream_t stream)
{
    const unsigned tiles = blocks_for(work.count, Tile::size);
    digit_board *const b = (digit_board *)room_for_counts(work);
    RETURN_IF_ERROR(allow_shared_bytes(sweep<Tile>, sizeof(Tile)));
    RETURN_IF_ERROR(
        cudaMemsetAsync(b, 0, sizeof *b + (size_t)tiles * digits * sizeof(status), stream));
    unsigned counters = 0;
    RETURN_IF_ERROR(
        resident_blocks(count_all_digits, digits, 0, blocks_for(work.count, 4096), &counters));
    count_all_digits<<<counters, digits, 0, stream>>>(work.in.keys, work.count, b);

    for (unsigned n = 0; n < digit_passes; n++) {
        RETURN_IF_ERROR(cudaGetLastError()); // counts that do not fit the keys would lead anywhere
        sweep<Tile><<<tiles, Tile::block, sizeof(Tile), stream>>>(
            nth_pass(work, spare_arrays(work), n, digit_passes), n, b);
    }
    return cudaGetLastError();
}

#endif
