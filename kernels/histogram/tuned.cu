// Bins for each lane, with enough bytes in flight to keep the memory busy.
//
// Larger blocks share the 32 KiB among more warps, so an SM is full. Each thread has four loads in
// flight, since it asks for nothing while it counts.
#include "lane-bins.cuh"

LAUNCHER cudaError_t launch_histogram_tuned(histogram work, cudaStream_t stream)
{
    constexpr unsigned block = 1024, loads = 4;

    // Below this, clearing the bins and adding them up would be most of the work.
    if (work.count < 1 << 20)
        return launch_histogram_coarsened(work, stream);
    return launch_by_lane<block, loads>(work, stream);
}
