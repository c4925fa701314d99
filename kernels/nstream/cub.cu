// The library's answer: a transform of three inputs, one of which is also the output.
#include "arrays.cuh"

#include <cub/device/device_transform.cuh>

template <typename Real> struct triad_of {
    Real scalar;

    __device__ Real operator()(Real a, Real b, Real c) const
    {
        return a + (b + scalar * c);
    }
};

template <typename Real> static cudaError_t transform(arrays<Real> x, cudaStream_t stream)
{
    return cub::DeviceTransform::Transform(cuda::std::make_tuple((const Real *)x.a, x.b, x.c), x.a,
                                           (int64_t)x.count, triad_of<Real>{x.scalar}, stream);
}

LAUNCHER cudaError_t launch_triad_cub(triad work, unsigned /* block */, cudaStream_t stream)
{
    return work.in_float ? transform(arrays_of<float>(work), stream)
                         : transform(arrays_of<double>(work), stream);
}
