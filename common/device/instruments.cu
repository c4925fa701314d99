#include "device/instruments.h"

#include <nvtx3/nvToolsExt.h>

static __global__ void hold(long long cycles)
{
    const long long start = clock64();
    while (clock64() - start < cycles) {
    }
}

static __global__ void flush(uint4 *scratch, size_t count, float written_share)
{
    const size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= count)
        return;

    /* Spreads the writing blocks evenly among the reading ones. */
    const bool writes =
        floorf((blockIdx.x + 1) * written_share) > floorf(blockIdx.x * written_share);
    if (writes) {
        scratch[i] = make_uint4(0, 0, 0, 0);
    } else {
        /* Never true, as scratch holds zeros; but the compiler cannot know, so the load stays. */
        const uint4 value = scratch[i];
        if (value.x | value.y | value.z | value.w)
            scratch[i].x = 0;
    }
}

static __global__ void move(transfers all, size_t most_vectors)
{
    const size_t thread = blockIdx.x * blockDim.x + threadIdx.x;
    for (size_t i = thread; i < most_vectors; i += gridDim.x * blockDim.x) {
        /* Every load comes before any store, so that they are in flight together. */
        uint4 loaded[MOST_TRANSFERS] = {};
#pragma unroll
        for (int n = 0; n < MOST_TRANSFERS; n++)
            if (i < all.each[n].bytes / sizeof(uint4))
                loaded[n] = ((const uint4 *)all.each[n].from)[i];
#pragma unroll
        for (int n = 0; n < MOST_TRANSFERS; n++)
            if (i < all.each[n].bytes / sizeof(uint4))
                ((uint4 *)all.each[n].to)[i] = loaded[n];
    }
#pragma unroll
    for (const transfer &one : all.each) {
        const size_t leftover = one.bytes / sizeof(uint4) * sizeof(uint4) + thread;
        if (leftover < one.bytes)
            ((char *)one.to)[leftover] = ((const char *)one.from)[leftover];
    }
}

// SplitMix64's mixing, in which no two words give the same.
static __device__ unsigned long long mixed(unsigned long long word, size_t place)
{
    word += (place + 1) * 0x9E3779B97F4A7C15;
    word = (word ^ word >> 30) * 0xBF58476D1CE4E5B9;
    word = (word ^ word >> 27) * 0x94D049BB133111EB;
    return word ^ word >> 31;
}

static __device__ unsigned long long fingerprint_sum;

static __global__ void add_to_fingerprint(const unsigned long long *words, size_t bytes)
{
    const size_t thread = blockIdx.x * blockDim.x + threadIdx.x, count = bytes / sizeof *words;
    unsigned long long sum = 0;
    for (size_t i = thread; i < count; i += gridDim.x * blockDim.x)
        sum += mixed(words[i], i);
    if (thread < bytes % sizeof *words)
        sum += mixed(((const unsigned char *)&words[count])[thread], count + thread);
    atomicAdd(&fingerprint_sum, sum);
}

cudaError_t instruments_probe(int *architecture, bool *debug)
{
#ifdef __CUDACC_DEBUG__
    *debug = true;
#else
    *debug = false;
#endif
    cudaFuncAttributes attributes;
    cudaError_t error = cudaFuncGetAttributes(&attributes, hold);
    if (error != cudaSuccess)
        return error;
    *architecture = attributes.ptxVersion;
    error = instruments_hold(0, nullptr);
    return error != cudaSuccess ? error : cudaDeviceSynchronize();
}

cudaError_t instruments_hold(long long cycles, cudaStream_t stream)
{
    hold<<<1, 1, 0, stream>>>(cycles);
    return cudaGetLastError();
}

cudaError_t instruments_flush(void *scratch, size_t bytes, double written_share,
                              cudaStream_t stream)
{
    const unsigned block = 256;
    const size_t count = bytes / sizeof(uint4);
    const unsigned blocks = (unsigned)((count + block - 1) / block);
    flush<<<blocks, block, 0, stream>>>((uint4 *)scratch, count, (float)written_share);
    return cudaGetLastError();
}

cudaError_t instruments_move(transfers all, unsigned blocks, cudaStream_t stream)
{
    const unsigned block = 512;
    size_t most_bytes = 0;
    for (const transfer &one : all.each)
        most_bytes = one.bytes > most_bytes ? one.bytes : most_bytes;
    const size_t vectors = most_bytes / sizeof(uint4), useful = vectors / block + 1;
    blocks = useful < blocks ? (unsigned)useful : blocks;
    move<<<blocks, block, 0, stream>>>(all, vectors);
    return cudaGetLastError();
}

cudaError_t instruments_fingerprint(const void *data, size_t bytes, unsigned long long *fingerprint)
{
    *fingerprint = 0;
    cudaError_t error = cudaMemcpyToSymbol(fingerprint_sum, fingerprint, sizeof *fingerprint);
    if (error != cudaSuccess)
        return error;
    add_to_fingerprint<<<1024, 256>>>((const unsigned long long *)data, bytes);
    error = cudaGetLastError();
    return error != cudaSuccess
               ? error
               : cudaMemcpyFromSymbol(fingerprint, fingerprint_sum, sizeof *fingerprint);
}

void instruments_begin_range(const char *name)
{
    nvtxRangePushA(name);
}

void instruments_end_range(void)
{
    nvtxRangePop();
}
