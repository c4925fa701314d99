// What the stencil's kernels share.
#ifndef GPULAB_CONVOLUTION_STENCIL_CUH
#define GPULAB_CONVOLUTION_STENCIL_CUH

#include "convolution.h"

struct point {
    size_t z, y, x;
};

// The array is cut into boxes, with a block for each. They are numbered along the grid's x alone,
// as the other two directions have only 65,535 blocks.
struct box_grid {
    unsigned depth, height, width; // of a box
    unsigned deep, down, across;   // how many there are
};

inline box_grid boxes_for(const convolution &c, unsigned depth, unsigned height, unsigned width)
{
    return {depth,
            height,
            width,
            blocks_for(c.planes, depth),
            blocks_for(c.rows, height),
            blocks_for(c.columns, width)};
}

inline unsigned block_count(box_grid boxes)
{
    return boxes.deep * boxes.down * boxes.across;
}

static __device__ inline point corner_of_box(box_grid boxes)
{
    const unsigned line = blockIdx.x / boxes.across;
    return {(size_t)(line / boxes.down) * boxes.depth, (size_t)(line % boxes.down) * boxes.height,
            (size_t)(blockIdx.x % boxes.across) * boxes.width};
}

static __device__ inline size_t index_of(const convolution &c, size_t z, size_t y, size_t x)
{
    return (z * c.rows + y) * c.columns + x;
}

struct stencil_weights {
    float of[POINTS];
};

static __device__ inline stencil_weights load_weights(const convolution &c)
{
    stencil_weights weights;
    for (int i = 0; i < POINTS; i++)
        weights.of[i] = c.weights[i];
    return weights;
}

static __device__ inline float weigh(const stencil_weights &w, float centre, float left,
                                     float right, float above, float below, float front, float back)
{
    return w.of[CENTRE] * centre + w.of[LEFT] * left + w.of[RIGHT] * right + w.of[ABOVE] * above +
           w.of[BELOW] * below + w.of[FRONT] * front + w.of[BACK] * back;
}

#endif
