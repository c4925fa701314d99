// Step 1: one thing after another. The link is idle in one direction or the other throughout.
#include "problem.h"

__global__ void smooth_range(const float *in, float *out, size_t start, size_t end, size_t count)
{
    const size_t i = start + (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < end)
        out[i] = (in[i > 0 ? i - 1 : i] + in[i] + in[i + 1 < count ? i + 1 : i]) / 3;
}

void smooth(signal_arrays s, const cudaStream_t streams[EXERCISE_STREAMS])
{
    const size_t bytes = s.count * sizeof(float);
    CUDA_CHECK(cudaMemcpyAsync(s.device_in, s.host_in, bytes, cudaMemcpyHostToDevice, streams[0]));
    smooth_range<<<(s.count + 255) / 256, 256, 0, streams[0]>>>(s.device_in, s.device_out, 0,
                                                                s.count, s.count);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(
        cudaMemcpyAsync(s.host_out, s.device_out, bytes, cudaMemcpyDeviceToHost, streams[0]));
    CUDA_CHECK(cudaStreamSynchronize(streams[0]));
}
