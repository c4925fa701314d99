// Copies from global to shared memory that do not pass through registers: cp.async.
//
// A thread starts some, closes them as a group, and later waits for all but its newest groups. It
// waits only for its own, so a barrier must follow before others read them. Before compute
// capability 8.0 these are plain copies, which are right but overlap with nothing.
#ifndef GPULAB_ASYNC_COPY_CUH
#define GPULAB_ASYNC_COPY_CUH

#include "pack.cuh"

// Instructions that work only on shared memory take an address of 32 bits.
static __device__ inline unsigned shared_address(const void *pointer)
{
    return (unsigned)__cvta_generic_to_shared(pointer);
}

// Unless it `is_inside`, nothing is read, and zeros are written.
template <int bytes> static __device__ void start_copy(void *to, const void *from, bool is_inside)
{
#if __CUDA_ARCH__ >= 800
    const unsigned to_read = is_inside ? bytes : 0;
    if (bytes == 16) // only this width can bypass L1
        asm volatile("cp.async.cg.shared.global [%0], [%1], 16, %2;" ::"r"(shared_address(to)),
                     "l"(from), "r"(to_read)
                     : "memory");
    else
        asm volatile("cp.async.ca.shared.global [%0], [%1], %2, %3;" ::"r"(shared_address(to)),
                     "l"(from), "n"(bytes), "r"(to_read)
                     : "memory");
#else
    typedef pack<unsigned, bytes> words;
    *(words *)to = is_inside ? *(const words *)from : words{};
#endif
}

static __device__ inline void close_copy_group()
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.commit_group;" ::: "memory");
#endif
}

template <int newest> static __device__ void wait_for_copies_except()
{
#if __CUDA_ARCH__ >= 800
    asm volatile("cp.async.wait_group %0;" ::"n"(newest) : "memory");
#endif
}

#endif
