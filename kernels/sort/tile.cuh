// One block's part of a radix pass: it sorts its tile by one digit in shared memory, and writes
// each digit's keys as one run. The methods differ only in how they learn where those runs start.
#ifndef GPULAB_SORT_TILE_CUH
#define GPULAB_SORT_TILE_CUH

#include "block-scan.cuh"
#include "pack.cuh"
#include "passes.cuh"
#include "ranks.cuh"

// A block of that many threads has `each` keys for each of them.
template <unsigned threads, unsigned each_thread, bool has_values, bool may_skip_ranks = false>
struct sorted_tile {
    static constexpr unsigned block = threads, each = each_thread, size = block * each;
    static constexpr bool with_values = has_values, skips_ranks = may_skip_ranks && !has_values;
    typedef pack<uint32_t, with_values ? 8 : 4> record; // a key, and then any value

    record sorted[size];
    uint32_t of_warp[block / warp_size][digits]; // first counts, and then the next free places
    uint32_t shift[digits];                      // from a place in the tile to one in the result
};

// A warp has a run of neighbouring keys, and takes 32 of them a turn. Keys past the end are the
// largest that there are, so they stay at the end of the tile.
template <unsigned each>
static __device__ void load_run(uint32_t (&own)[each], const uint32_t *tile, unsigned length)
{
    const unsigned first = threadIdx.x / warp_size * each * warp_size + threadIdx.x % warp_size;
#pragma unroll
    for (unsigned turn = 0; turn < each; turn++)
        own[turn] =
            first + turn * warp_size < length ? (tile + first)[turn * warp_size] : UINT32_MAX;
}

// Replaces each warp's count of this thread's digit by the place of its first such key.
template <typename Tile> static __device__ void counts_to_places(Tile &tile, uint32_t next)
{
    for (auto &counts : tile.of_warp) {
        const uint32_t count = counts[threadIdx.x];
        counts[threadIdx.x] = next;
        next += count;
    }
}

template <typename Tile>
static __device__ void write_runs(const Tile &tile, const pass &p, unsigned pass_number,
                                  unsigned length)
{
#pragma unroll
    for (unsigned turn = 0; turn < Tile::each; turn++) {
        const unsigned i = turn * Tile::block + threadIdx.x;
        const typename Tile::record record = tile.sorted[i];
        const uint32_t target = i + tile.shift[byte_of(record.at[0], pass_number)];
        if (i < length)
            p.to.keys[target] = record.at[0];
        if constexpr (Tile::with_values)
            if (i < length)
                p.to.values[target] = record.at[1];
    }
}

// `runs` has two functions, which the first 256 threads call, each for the digit of its own number:
// announce(count), with the tile's count, and start(count, start in the tile), which returns the
// start in the result. The launch must give the block sizeof(Tile) bytes of shared memory.
template <typename Tile, typename Runs>
static __device__ void sort_tile(const pass &p, unsigned pass_number, unsigned tile_number,
                                 Runs runs)
{
    extern __shared__ uint2 tile_memory[];
    Tile &tile = *(Tile *)tile_memory;
    const size_t first = (size_t)tile_number * Tile::size;
    const unsigned length = min(p.count - first, (size_t)Tile::size);
    uint32_t(&own)[digits] = tile.of_warp[threadIdx.x / warp_size];

    // Counting needs no order, so it is quick, and later tiles learn the counts early.
    uint32_t keys[Tile::each], values[Tile::each];
    load_run(keys, p.from.keys + first, length);
    for (unsigned digit = threadIdx.x % warp_size; digit < digits; digit += warp_size)
        own[digit] = 0;
    __syncwarp();
#pragma unroll
    for (const uint32_t key : keys)
        atomicAdd(&own[digit_of(key, pass_number)], 1);
    if constexpr (Tile::with_values)
        load_run(values, p.from.values + first, length);
    __syncthreads();

    const bool has_digit = threadIdx.x < digits;
    uint32_t count = 0;
    if (has_digit) {
        for (const auto &counts : tile.of_warp)
            count += counts[threadIdx.x];
        runs.announce(count);
    }
    const uint32_t start_in_tile = block_scan<Tile::block>(count).before;
    if (has_digit)
        counts_to_places(tile, start_in_tile);
    __syncthreads();

    if (Tile::skips_ranks && length == Tile::size && is_order_free(keys, pass_number)) {
#pragma unroll
        for (const uint32_t key : keys)
            tile.sorted[atomicAdd(&own[byte_of(key, pass_number)], 1)].at[0] = key;
    } else {
#pragma unroll
        for (unsigned turn = 0; turn < Tile::each; turn++) {
            const unsigned place = take_place(own, byte_of(keys[turn], pass_number));
            if constexpr (Tile::with_values)
                tile.sorted[place] = {keys[turn], values[turn]};
            else
                tile.sorted[place] = {keys[turn]};
        }
    }
    if (has_digit)
        tile.shift[threadIdx.x] = runs.start(count, start_in_tile) - start_in_tile;
    __syncthreads();
    write_runs(tile, p, pass_number, length);
}

#endif
