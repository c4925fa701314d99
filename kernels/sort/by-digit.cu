// Radix sort, eight bits at a time: count each tile's digits, scan the counts, and move the keys.
//
// There are 4 passes and not 32. A tile's keys now go to 256 places, so they are sorted in shared
// memory first, and leave it in runs. Each pass still reads the keys twice.
#include "counts.cuh"
#include "tile.cuh"

constexpr unsigned block = digits, each = 16, tile = block * each;

static __global__ void count_digits(pass p, unsigned pass_number, uint32_t *counts)
{
    __shared__ uint32_t own[digits];
    own[threadIdx.x] = 0;
    __syncthreads();
#pragma unroll
    for (unsigned turn = 0; turn < each; turn++) {
        const size_t i = (size_t)blockIdx.x * tile + turn * block + threadIdx.x;
        if (i < p.count)
            atomicAdd(&own[digit_of(p.from.keys[i], pass_number)], 1);
    }
    __syncthreads();
    counts[(size_t)threadIdx.x * gridDim.x + blockIdx.x] = own[threadIdx.x];
}

struct known_runs {
    uint32_t known_start;

    __device__ void announce(uint32_t) const
    {
    }
    __device__ uint32_t start(uint32_t, uint32_t) const
    {
        return known_start;
    }
};

// A run starts after all keys with smaller digits, and those with this digit in earlier tiles.
template <bool with_values>
static __global__ void move_keys(pass p, unsigned pass_number, const uint32_t *in_earlier_tiles,
                                 const uint32_t *totals)
{
    const uint32_t start = block_scan<block>(totals[threadIdx.x]).before +
                           in_earlier_tiles[(size_t)threadIdx.x * gridDim.x + blockIdx.x];
    sort_tile<sorted_tile<block, each, with_values>>(p, pass_number, blockIdx.x, known_runs{start});
}

LAUNCHER cudaError_t launch_sort_by_digit(sorting work, cudaStream_t stream)
{
    const unsigned tiles = blocks_for(work.count, tile);
    uint32_t *const totals = (uint32_t *)room_for_counts(work), *const counts = totals + digits;
    const auto move = work.in.values ? move_keys<true> : move_keys<false>;
    const size_t shared_bytes = work.in.values ? sizeof(sorted_tile<block, each, true>)
                                               : sizeof(sorted_tile<block, each, false>);
    for (unsigned n = 0; n < digit_passes; n++) {
        const pass p = nth_pass(work, spare_arrays(work), n, digit_passes);
        count_digits<<<tiles, block, 0, stream>>>(p, n, counts);
        scan_rows<<<digits, scan_block, 0, stream>>>(counts, tiles, totals);
        RETURN_IF_ERROR(cudaGetLastError()); // counts that do not fit the keys would lead anywhere
        move<<<tiles, block, shared_bytes, stream>>>(p, n, counts, totals);
    }
    return cudaGetLastError();
}
