// The facts from which kernels choose their launch shapes.
#ifndef GPULAB_DEVICE_CUH
#define GPULAB_DEVICE_CUH

#include "launcher.h"

struct device_facts {
    cudaError_t error;
    int capability; // as in 80, for 8.0
    int sm_count;
    int threads_per_sm;
    size_t shared_bytes_per_block; // the most that a kernel can ask for
    double bytes_per_ns;           // the peak bandwidth
};

inline device_facts read_device_facts()
{
    device_facts facts = {};
    int device = 0;
    facts.error = cudaGetDevice(&device);
    const auto attribute = [&](cudaDeviceAttr which) {
        int value = 0;
        if (facts.error == cudaSuccess)
            facts.error = cudaDeviceGetAttribute(&value, which, device);
        return value;
    };
    facts.capability = 10 * attribute(cudaDevAttrComputeCapabilityMajor) +
                       attribute(cudaDevAttrComputeCapabilityMinor);
    facts.sm_count = attribute(cudaDevAttrMultiProcessorCount);
    facts.threads_per_sm = attribute(cudaDevAttrMaxThreadsPerMultiProcessor);
    facts.shared_bytes_per_block = attribute(cudaDevAttrMaxSharedMemoryPerBlockOptin);
    const double memory_ghz = attribute(cudaDevAttrMemoryClockRate) / 1e6;
    facts.bytes_per_ns = 2 * memory_ghz * attribute(cudaDevAttrGlobalMemoryBusWidth) / 8;
    return facts;
}

// Read once, because asking for a clock rate can take a millisecond. A lab uses one GPU only.
inline const device_facts &this_device()
{
    static const device_facts facts = read_device_facts();
    return facts;
}

// A kernel must ask before it is launched with more than 48 KiB of shared memory.
template <typename Kernel> cudaError_t allow_shared_bytes(Kernel kernel, size_t bytes)
{
    return cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, (int)bytes);
}

// As many blocks as the GPU holds at once, but no more than are `wanted`.
template <typename Kernel>
cudaError_t resident_blocks(Kernel kernel, unsigned block, size_t shared_bytes, size_t wanted,
                            unsigned *blocks)
{
    int per_sm = 0;
    RETURN_IF_ERROR(this_device().error);
    RETURN_IF_ERROR(
        cudaOccupancyMaxActiveBlocksPerMultiprocessor(&per_sm, kernel, (int)block, shared_bytes));
    const size_t resident = (size_t)per_sm * this_device().sm_count;
    *blocks = (unsigned)(wanted < resident ? wanted : resident);
    return cudaSuccess;
}

// Little's law: to keep the memory busy, the loads in flight must cover its rate times its
// latency. Under full load, and counting the time that a thread spends on all else, that is about
// 1.25 us on an H100 or H200. Many more than that only lengthen the queues.
inline double bytes_in_flight_wanted(const device_facts &device)
{
    const double latency_ns = 1250;
    return device.bytes_per_ns * latency_ns / device.sm_count;
}

#endif
