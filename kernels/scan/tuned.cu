// The lagged scan where it pays, and look-back elsewhere.
//
// The lagged scan ends with four rounds in which nothing is loaded, so it needs a long array.
#include "device.cuh"
#include "scan.h"

static bool suits_lagging(const scan &work)
{
    constexpr size_t fewest_for_an_sm = 1 << 15; // four rounds of two tiles
    return device_can_lag() && work.count >= this_device().sm_count * fewest_for_an_sm;
}

LAUNCHER cudaError_t launch_scan_tuned(scan work, cudaStream_t stream)
{
    RETURN_IF_ERROR(this_device().error);
    return (suits_lagging(work) ? launch_scan_lagged : launch_scan_look_back)(work, stream);
}

LAUNCHER cudaError_t launch_compact_tuned(scan work, cudaStream_t stream)
{
    RETURN_IF_ERROR(this_device().error);
    return (suits_lagging(work) ? launch_compact_lagged : launch_compact_look_back)(work, stream);
}
