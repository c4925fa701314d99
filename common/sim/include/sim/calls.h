// The typed forms that C++ has of the runtime's calls.
#ifndef GPULAB_SIM_CALLS_H
#define GPULAB_SIM_CALLS_H

#include "entry.h"

#define SIM_TYPED(name)                                                          \
    template <typename Element, typename... Flags>                               \
    SIM_INLINE cudaError_t name(Element **pointer, size_t bytes, Flags... flags) \
    {                                                                            \
        return name((void **)pointer, bytes, (unsigned)flags...);                \
    }
SIM_TYPED(cudaMalloc)
SIM_TYPED(cudaMallocHost)
SIM_TYPED(cudaHostAlloc)
SIM_TYPED(cudaMallocManaged)

template <typename Element>
SIM_INLINE cudaError_t cudaMallocAsync(Element **pointer, size_t bytes, cudaStream_t stream)
{
    return cudaMallocAsync((void **)pointer, bytes, stream);
}

template <typename Element>
SIM_INLINE cudaError_t cudaHostGetDevicePointer(Element **on_device, void *on_host, unsigned flags)
{
    return cudaHostGetDevicePointer((void **)on_device, on_host, flags);
}

template <typename Variable>
SIM_INLINE cudaError_t cudaGetSymbolAddress(void **address, const Variable &symbol)
{
    *address = sim_symbol(&symbol, sizeof symbol);
    return cudaSuccess;
}

template <typename Variable>
SIM_INLINE cudaError_t cudaMemcpyToSymbol(const Variable &symbol, const void *source, size_t bytes,
                                          size_t offset = 0,
                                          cudaMemcpyKind kind = cudaMemcpyHostToDevice)
{
    return cudaMemcpy((char *)sim_symbol(&symbol, sizeof symbol) + offset, source, bytes, kind);
}

template <typename Variable>
SIM_INLINE cudaError_t cudaMemcpyFromSymbol(void *target, const Variable &symbol, size_t bytes,
                                            size_t offset = 0,
                                            cudaMemcpyKind kind = cudaMemcpyDeviceToHost)
{
    return cudaMemcpy(target, (char *)sim_symbol(&symbol, sizeof symbol) + offset, bytes, kind);
}

template <typename... Parameters>
SIM_INLINE cudaError_t cudaFuncGetAttributes(cudaFuncAttributes *attributes,
                                             void (*kernel)(Parameters...))
{
    return cudaFuncGetAttributes(attributes, (const void *)kernel);
}

template <typename... Parameters>
SIM_INLINE cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int *blocks,
                                                                     void (*kernel)(Parameters...),
                                                                     int block, size_t shared_bytes)
{
    return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, (const void *)kernel, block,
                                                         shared_bytes);
}

template <typename Kernel>
SIM_INLINE cudaError_t cudaOccupancyMaxPotentialBlockSize(int *blocks, int *block, Kernel,
                                                          size_t = 0, int largest_block = 0)
{
    *block = largest_block ? largest_block : 1024;
    return cudaDeviceGetAttribute(blocks, cudaDevAttrMultiProcessorCount, 0);
}

#endif
