// CUB's scan and its compaction, with their scratch memory allocated beforehand. Both use decoupled
// look-back, after a small kernel that clears the tiles' states.
#include "scan.h"

#include <cub/device/device_scan.cuh>
#include <cub/device/device_select.cuh>

struct is_odd {
    __device__ bool operator()(uint32_t value) const
    {
        return value % 2 != 0;
    }
};

// An older CUB takes the count as an int, and would cut a larger one short.
LAUNCHER bool cub_can_take(size_t count)
{
    return CUB_VERSION >= 200800 || count <= INT32_MAX;
}

LAUNCHER cudaError_t launch_scan_cub(scan work, cudaStream_t stream)
{
    return cub::DeviceScan::ExclusiveSum(work.scratch, work.scratch_bytes, work.in, work.out,
                                         (uint32_t)work.count, stream);
}

LAUNCHER cudaError_t launch_compact_cub(scan work, cudaStream_t stream)
{
    return cub::DeviceSelect::If(work.scratch, work.scratch_bytes, work.in, work.out, work.kept,
                                 (uint32_t)work.count, is_odd(), stream);
}
