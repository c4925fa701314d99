// Compaction by the lagged scan.
//
// The tile is in shared memory already, so a warp can take 32 neighbouring values at a time. A vote
// then gives each odd one its place, and the stores are neighbours too.
#include "lagged.cuh"

struct compaction {
    static __device__ uint32_t amount_of(uint4 values)
    {
        return odd_among(values);
    }

    static __device__ void write(const scan &s, unsigned round, uint32_t before)
    {
        const unsigned lane = threadIdx.x % warp_size;
        const uint32_t *const of_warp = (const uint32_t *)(&in_ring(round, 0) - lane);
#pragma unroll
        for (unsigned first = 0; first < 4 * turns * warp_size; first += warp_size) {
            const uint32_t value = of_warp[first + lane];
            const unsigned odd_lanes = __ballot_sync(whole_warp, value % 2);
            if (value % 2 != 0)
                s.out[before + __popc(odd_lanes & ((1U << lane) - 1))] = value;
            before += __popc(odd_lanes);
        }
        __syncwarp(); // before any lane starts to fill this slot again
    }

    static __device__ void finish(const scan &s, uint32_t total)
    {
        if (blockIdx.x == 0 && threadIdx.x == 0)
            *s.kept = total;
    }
};

LAUNCHER cudaError_t launch_compact_lagged(scan work, cudaStream_t stream)
{
    return launch_lagged<compaction>(work, stream);
}
