/* c = a + b */
#ifndef GPULAB_KERNELS_VECTOR_ADD_H
#define GPULAB_KERNELS_VECTOR_ADD_H

#include "launcher.h"

/* count is at least 1. All but the original need arrays that are aligned to 16 bytes. */
typedef cudaError_t add_launcher(const float *a, const float *b, float *c, size_t count,
                                 unsigned block, cudaStream_t stream);

LAUNCHER add_launcher launch_add_original;
LAUNCHER add_launcher launch_add_wide;
LAUNCHER add_launcher launch_add_cub;
LAUNCHER add_launcher launch_add_tuned;

LAUNCHER cudaError_t add_original_blocks_per_sm(unsigned block, int *blocks);

#endif
