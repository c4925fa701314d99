// The library's answer: say what to do with each element, and let CUB choose the rest.
//
// NVIDIA tunes it for each architecture, so it is the figure for hand-written code to match.
#include "vector-add.h"

#include <cub/device/device_transform.cuh>
#include <cuda/std/functional>

LAUNCHER cudaError_t launch_add_cub(const float *a, const float *b, float *c, size_t count,
                                    unsigned /* block */, cudaStream_t stream)
{
    return cub::DeviceTransform::Transform(cuda::std::make_tuple(a, b), c, (int64_t)count,
                                           cuda::std::plus<float>{}, stream);
}
