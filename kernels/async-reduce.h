/* The sum of unsigned integers, modulo 2^32. It is exact in any order. */
#ifndef GPULAB_KERNELS_ASYNC_REDUCE_H
#define GPULAB_KERNELS_ASYNC_REDUCE_H

#include "launcher.h"

/* Returns only when the sum is known, and stores it on the host. */
LAUNCHER cudaError_t thrust_sum(const uint32_t *values, size_t count, uint32_t *sum);

struct reduction {
    const uint32_t *values; /* aligned to 16 bytes */
    size_t count;           /* at least 1 */
    uint32_t *sum;          /* anywhere that the GPU can write */
    unsigned block;
    void *scratch; /* on the device; zeroed once, before its first use */
    size_t scratch_bytes;
};

/* These only queue work. */
typedef cudaError_t sum_launcher(struct reduction work, cudaStream_t stream);

LAUNCHER sum_launcher launch_sum_one_thread;
LAUNCHER sum_launcher launch_sum_atomics;
LAUNCHER sum_launcher launch_sum_cub;
LAUNCHER sum_launcher launch_sum_tuned;

/* The scratch memory that CUB needs. The others need at most SUM_SCRATCH_BYTES. */
LAUNCHER cudaError_t sum_cub_scratch_bytes(size_t count, size_t *bytes);
enum { SUM_SCRATCH_BYTES = 8 };

#endif
