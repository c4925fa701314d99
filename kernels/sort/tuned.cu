// Onesweep with large tiles, and with no ranking where the order does not matter.
//
// A larger tile has longer runs for each digit, and shares one look-back among more keys. In a long
// array of keys alone, a warp's keys mostly agree in their lower digits until the last pass, so
// plain atomics can place them. An array that fits in one tile needs no counts at all, so a single
// block makes all four passes.
#include "onesweep.cuh"

struct own_runs {
    __device__ void announce(uint32_t) const
    {
    }
    __device__ uint32_t start(uint32_t, uint32_t start_in_tile) const
    {
        return start_in_tile;
    }
};

template <typename Tile>
static __global__ void __launch_bounds__(Tile::block) sort_in_one_block(sorting s, records spare)
{
    for (unsigned n = 0; n < digit_passes; n++) {
        sort_tile<Tile>(nth_pass(s, spare, n, digit_passes), n, 0, own_runs{});
        __syncthreads();
    }
}

template <typename Tile>
static cudaError_t launch_one_block(const sorting &work, cudaStream_t stream)
{
    RETURN_IF_ERROR(allow_shared_bytes(sort_in_one_block<Tile>, sizeof(Tile)));
    sort_in_one_block<Tile><<<1, Tile::block, sizeof(Tile), stream>>>(work, spare_arrays(work));
    return cudaGetLastError();
}

template <bool with_values> static cudaError_t launch_best(const sorting &work, cudaStream_t stream)
{
    typedef sorted_tile<512, 4, with_values> tiny_tile;
    typedef sorted_tile<512, 10, with_values> small_tile;
    // Values need registers too, and fewer threads get more each.
    typedef sorted_tile<with_values ? 448 : 512, with_values ? 26 : 32, with_values, true>
        large_tile;
    if (work.count <= tiny_tile::size)
        return launch_one_block<tiny_tile>(work, stream);
    if (work.count <= small_tile::size)
        return launch_one_block<small_tile>(work, stream);
    const device_facts &device = this_device();
    RETURN_IF_ERROR(device.error);
    if (work.count < (size_t)device.sm_count * large_tile::size / 2 ||
        device.shared_bytes_per_block < sizeof(large_tile) + 1024) // for the kernel's other arrays
        return launch_sort_onesweep(work, stream);
    return launch_onesweep<large_tile>(work, stream);
}

LAUNCHER cudaError_t launch_sort_tuned(sorting work, cudaStream_t stream)
{
    return work.in.values ? launch_best<true>(work, stream) : launch_best<false>(work, stream);
}
