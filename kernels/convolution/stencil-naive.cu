// A thread for each point, which loads all seven values.
//
// The neighbours along x and y mostly come from L1. Those along z belong to other blocks, so each
// value crosses from L2 three times, and a thread has only one float's worth of new data in flight.
#include "stencil.cuh"

static __global__ void stencil_naive(convolution c, box_grid boxes)
{
    const point first = corner_of_box(boxes);
    const size_t z = first.z, y = first.y + threadIdx.y, x = first.x + threadIdx.x;
    if (y >= c.rows || x >= c.columns)
        return;
    const size_t i = index_of(c, z, y, x), row = c.columns, plane = c.rows * c.columns;
    const float *const at = &c.in[i];
    c.out[i] = weigh(load_weights(c), *at, x > 0 ? *(at - 1) : 0, x + 1 < c.columns ? *(at + 1) : 0,
                     y > 0 ? *(at - row) : 0, y + 1 < c.rows ? *(at + row) : 0,
                     z > 0 ? *(at - plane) : 0, z + 1 < c.planes ? *(at + plane) : 0);
}

LAUNCHER cudaError_t launch_stencil_naive(convolution work, cudaStream_t stream)
{
    const box_grid boxes = boxes_for(work, 1, NAIVE_ROWS, NAIVE_COLUMNS);
    stencil_naive<<<block_count(boxes), dim3(NAIVE_COLUMNS, NAIVE_ROWS), 0, stream>>>(work, boxes);
    return cudaGetLastError();
}
