// Step 1: one thing after another. Of the two copy engines and the SMs, only one is ever busy.
#include "problem.h"

__global__ void sum_windows(signal_arrays s, size_t start, size_t end)
{
    const size_t i = start + (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= end)
        return;
    const size_t last = min(i + s.radius, s.count - 1);
    float sum = 0;
    for (size_t k = i - min(i, s.radius); k <= last; k++)
        sum += s.device_in[k];
    s.device_out[i] = sum;
}

void moving_sum(signal_arrays s, const cudaStream_t streams[EXERCISE_STREAMS])
{
    const size_t bytes = s.count * sizeof(float);
    CUDA_CHECK(cudaMemcpyAsync(s.device_in, s.host_in, bytes, cudaMemcpyHostToDevice, streams[0]));
    sum_windows<<<(s.count + 255) / 256, 256, 0, streams[0]>>>(s, 0, s.count);
    CUDA_CHECK(cudaGetLastError());
    CUDA_CHECK(
        cudaMemcpyAsync(s.host_out, s.device_out, bytes, cudaMemcpyDeviceToHost, streams[0]));
    CUDA_CHECK(cudaStreamSynchronize(streams[0]));
}
