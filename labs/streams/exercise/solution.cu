// Step 2: chunks. One stream only uploads, and stays a halo ahead of the chunk that it hands over;
// the halo behind came with the chunk before. The other streams take turns to compute and download.
#include "problem.h"

#include <algorithm>

// The first upload and the last download overlap with nothing, so chunks should be short; but each
// costs a few microseconds. One element would do for the halo, and 64 keep the copies aligned.
constexpr size_t chunks = 24, shortest_chunk = 1 << 16, halo = 64;

__global__ void smooth_range(const float *in, float *out, size_t start, size_t end, size_t count)
{
    const size_t i = start + (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i < end)
        out[i] = (in[i > 0 ? i - 1 : i] + in[i] + in[i + 1 < count ? i + 1 : i]) / 3;
}

void smooth(signal_arrays s, const cudaStream_t streams[EXERCISE_STREAMS])
{
    cudaEvent_t arrived;
    CUDA_CHECK(cudaEventCreateWithFlags(&arrived, cudaEventDisableTiming));
    const size_t length = std::max(shortest_chunk, (s.count / chunks / halo + 1) * halo);
    for (size_t start = 0, sent = 0; start < s.count; start += length) {
        const size_t end = std::min(start + length, s.count);
        const size_t needed = std::min(end + halo, s.count);
        CUDA_CHECK(cudaMemcpyAsync(s.device_in + sent, s.host_in + sent,
                                   (needed - sent) * sizeof(float), cudaMemcpyHostToDevice,
                                   streams[0]));
        sent = needed;
        CUDA_CHECK(cudaEventRecord(arrived, streams[0]));

        cudaStream_t outward = streams[1 + start / length % 2];
        CUDA_CHECK(cudaStreamWaitEvent(outward, arrived, 0));
        smooth_range<<<(end - start + 255) / 256, 256, 0, outward>>>(s.device_in, s.device_out,
                                                                     start, end, s.count);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpyAsync(s.host_out + start, s.device_out + start,
                                   (end - start) * sizeof(float), cudaMemcpyDeviceToHost, outward));
    }
    CUDA_CHECK(cudaEventDestroy(arrived));
    CUDA_CHECK(cudaDeviceSynchronize());
}
