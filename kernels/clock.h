/* Each block finds the minimum of its own floats, and times itself. */
#ifndef GPULAB_KERNELS_CLOCK_H
#define GPULAB_KERNELS_CLOCK_H

#include "launcher.h"

/* Every SM has a cycle counter of its own, so only readings from the same SM can be compared.
   The counter wraps, which an unsigned subtraction puts right. */
struct block_time {
    uint32_t sm, start, end;
};

struct block_min {
    const float *values; /* `size` for each block, aligned to 16 bytes */
    float *minima;
    struct block_time *times;
    unsigned size;    /* 512, 1024 or 2048 */
    unsigned threads; /* a power of two from 32 to 512 */
    unsigned blocks;
};

typedef cudaError_t min_launcher(struct block_min work, cudaStream_t stream);

LAUNCHER min_launcher launch_min_original;
LAUNCHER min_launcher launch_min_shared_tree;
LAUNCHER min_launcher launch_min_shuffles;
LAUNCHER min_launcher launch_min_tuned;

#endif
