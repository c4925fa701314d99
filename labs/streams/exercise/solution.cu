// Step 2: chunks. One stream only uploads, and stays a halo ahead of the chunk that it hands over;
// the halo behind came with the chunks before. The others take turns to compute and download.
// The kernel is the obvious one: hidden behind the copies, it costs next to nothing.
#include "problem.h"

#include <algorithm>

// The first upload and the last download overlap with nothing, so chunks should be short; but each
// costs a few microseconds.
constexpr size_t chunks = 24, shortest_chunk = 1 << 16;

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

// Copies are quickest between multiples of 256 bytes.
static size_t rounded_up(size_t floats)
{
    return (floats + 63) / 64 * 64;
}

void moving_sum(signal_arrays s, const cudaStream_t streams[EXERCISE_STREAMS])
{
    cudaEvent_t arrived;
    CUDA_CHECK(cudaEventCreateWithFlags(&arrived, cudaEventDisableTiming));
    const size_t length = std::max(shortest_chunk, rounded_up(s.count / chunks));
    const size_t halo = rounded_up(s.radius);
    for (size_t start = 0, sent = 0; start < s.count; start += length) {
        const size_t end = std::min(start + length, s.count);
        const size_t needed = std::min(end + halo, s.count);
        CUDA_CHECK(cudaMemcpyAsync(s.device_in + sent, s.host_in + sent,
                                   (needed - sent) * sizeof(float), cudaMemcpyHostToDevice,
                                   streams[0]));
        sent = needed;
        CUDA_CHECK(cudaEventRecord(arrived, streams[0]));

        cudaStream_t outward = streams[1 + start / length % 3];
        CUDA_CHECK(cudaStreamWaitEvent(outward, arrived, 0));
        sum_windows<<<(end - start + 255) / 256, 256, 0, outward>>>(s, start, end);
        CUDA_CHECK(cudaGetLastError());
        CUDA_CHECK(cudaMemcpyAsync(s.host_out + start, s.device_out + start,
                                   (end - start) * sizeof(float), cudaMemcpyDeviceToHost, outward));
    }
    CUDA_CHECK(cudaEventDestroy(arrived));
    CUDA_CHECK(cudaDeviceSynchronize());
}
