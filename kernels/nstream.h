/* a += b + scalar * c, in double or in float */
#ifndef GPULAB_KERNELS_NSTREAM_H
#define GPULAB_KERNELS_NSTREAM_H

#include "launcher.h"

/* count is at least 1. Wide and tuned need arrays that are aligned to 16 bytes. */
struct triad {
    void *a;
    const void *b, *c;
    double scalar;
    size_t count;
    bool in_float;
};

typedef cudaError_t triad_launcher(struct triad triad, unsigned block, cudaStream_t stream);

LAUNCHER triad_launcher launch_triad_original;
LAUNCHER triad_launcher launch_triad_full_grid_loop;
LAUNCHER triad_launcher launch_triad_grid_stride;
LAUNCHER triad_launcher launch_triad_wide;
LAUNCHER triad_launcher launch_triad_cub;
LAUNCHER triad_launcher launch_triad_tuned;

LAUNCHER cudaError_t triad_original_blocks_per_sm(unsigned block, int *blocks);

#endif
