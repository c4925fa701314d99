/* out = in * in */
#ifndef GPULAB_KERNELS_STREAMS_H
#define GPULAB_KERNELS_STREAMS_H

#include "launcher.h"

/* count is at least 1. */
LAUNCHER cudaError_t launch_square(const float *in, float *out, size_t count, unsigned block,
                                   cudaStream_t stream);

/* For arrays in mapped host memory, aligned to 16 bytes. */
LAUNCHER cudaError_t launch_square_over_link(const float *in, float *out, size_t count,
                                             unsigned blocks, cudaStream_t stream);

#endif
