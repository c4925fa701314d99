// The lagged scan: publish a tile's sum early, and scan it once all the other sums are there.
//
// The blocks stay resident, and take tiles in rounds. A tile waits in a ring in shared memory for
// `lag` rounds after its sum is published, while cp.async brings later ones. So a block reads a
// whole round's sums at once, and seldom waits. It needs 96 KiB a block, and many rounds to pay for
// the last `lag`.
#include "lagged.cuh"

struct exclusive_scan {
    static __device__ uint32_t amount_of(uint4 values)
    {
        return sum_of(values);
    }

    static __device__ void write(const scan &s, unsigned round, uint32_t before)
    {
        for (unsigned turn = 0; turn < turns; turn++) {
            const uint4 values = in_ring(round, turn);
            const uint32_t sum = warp_inclusive_sum(sum_of(values));
            store_vector(s.out, index_in(round, turn), s.count,
                         scan_of(values, before + sum - sum_of(values)));
            before += __shfl_sync(whole_warp, sum, warp_size - 1);
        }
    }

    static __device__ void finish(const scan &, uint32_t)
    {
    }
};

LAUNCHER bool device_can_lag(void)
{
    return this_device().capability >= 80 && this_device().shared_bytes_per_block > ring_bytes;
}

LAUNCHER cudaError_t launch_scan_lagged(scan work, cudaStream_t stream)
{
    return launch_lagged<exclusive_scan>(work, stream);
}
