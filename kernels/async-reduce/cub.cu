// CUB on a stream, with its scratch memory allocated beforehand.
//
// These are the kernels that Thrust runs, without the allocation and the wait. There are two: one
// leaves a partial sum for each block in the scratch memory, and the other adds those up.
#include "async-reduce.h"

#include <cub/device/device_reduce.cuh>

// With no scratch memory, CUB only says how much it needs.
static cudaError_t cub_sum(reduction &work, cudaStream_t stream)
{
    // The type of the count decides the width of CUB's indices, and narrow ones are quicker.
    if (work.count <= INT32_MAX)
        return cub::DeviceReduce::Sum(work.scratch, work.scratch_bytes, work.values, work.sum,
                                      (int32_t)work.count, stream);
    return cub::DeviceReduce::Sum(work.scratch, work.scratch_bytes, work.values, work.sum,
                                  (int64_t)work.count, stream);
}

LAUNCHER cudaError_t sum_cub_scratch_bytes(size_t count, size_t *bytes)
{
    reduction query = {};
    query.count = count;
    const cudaError_t error = cub_sum(query, nullptr);
    *bytes = query.scratch_bytes;
    return error;
}

LAUNCHER cudaError_t launch_sum_cub(reduction work, cudaStream_t stream)
{
    return cub_sum(work, stream);
}
