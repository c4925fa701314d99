/* Each output is a weighted sum of the inputs around it. Those outside the array are zeros. */
#ifndef GPULAB_KERNELS_CONVOLUTION_H
#define GPULAB_KERNELS_CONVOLUTION_H

#include "launcher.h"

/* The filter: out[y][x] is the sum of weights[i][j] * in[y + i - RADIUS][x + j - RADIUS]. */
enum { RADIUS = 2, WIDTH = 2 * RADIUS + 1 };

/* The stencil's weights: of the point itself, and of its neighbours along x, y and z. */
enum { CENTRE, LEFT, RIGHT, ABOVE, BELOW, FRONT, BACK, POINTS };

/* The naive stencil's block, which has a thread for each of these points of one plane. */
enum { NAIVE_ROWS = 8, NAIVE_COLUMNS = 32 };

struct convolution {
    const float *in; /* it and `out` are aligned to 16 bytes */
    const float *weights;
    float *out;
    size_t planes, rows, columns; /* at least 1; the filter has one plane */
};

typedef cudaError_t convolution_launcher(struct convolution work, cudaStream_t stream);

LAUNCHER convolution_launcher launch_filter_naive;
LAUNCHER convolution_launcher launch_filter_constant;
LAUNCHER convolution_launcher launch_filter_original;
LAUNCHER convolution_launcher launch_filter_registers;
LAUNCHER convolution_launcher launch_filter_tuned;

LAUNCHER convolution_launcher launch_stencil_naive;
LAUNCHER convolution_launcher launch_stencil_original;
LAUNCHER convolution_launcher launch_stencil_tuned;

#endif
