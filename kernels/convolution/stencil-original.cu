// March through the planes, as NVIDIA's FDTD3d sample does.
//
// A thread keeps its three values along z in registers, and moves them on at each step. The block
// shares only the middle plane, with its halo. So each value is loaded about once. But there are
// two barriers a plane, and a thread has one load in flight between them.
#include "stencil.cuh"

constexpr unsigned height = 16, width = 32;

// An index that has gone below 0 wraps round to a huge one.
static __device__ float load_or_zero(const convolution &c, size_t z, size_t y, size_t x)
{
    return z < c.planes && y < c.rows && x < c.columns ? __ldg(&c.in[index_of(c, z, y, x)]) : 0;
}

static __global__ void stencil_marching(convolution c, box_grid boxes)
{
    __shared__ float tile[height + 2][width + 2];
    const point first = corner_of_box(boxes);
    const size_t y = first.y + threadIdx.y, x = first.x + threadIdx.x;
    const unsigned row = threadIdx.y + 1, column = threadIdx.x + 1;
    const stencil_weights weights = load_weights(c);

    float front = 0, centre = 0, back = load_or_zero(c, 0, y, x);
    for (size_t z = 0; z < c.planes; z++) {
        front = centre, centre = back, back = load_or_zero(c, z + 1, y, x);

        tile[row][column] = centre;
        if (row == 1 || row == height)
            tile[row == 1 ? 0 : height + 1][column] =
                load_or_zero(c, z, row == 1 ? y - 1 : y + 1, x);
        if (column == 1 || column == width)
            tile[row][column == 1 ? 0 : width + 1] =
                load_or_zero(c, z, y, column == 1 ? x - 1 : x + 1);
        __syncthreads();
        if (y < c.rows && x < c.columns)
            c.out[index_of(c, z, y, x)] =
                weigh(weights, centre, tile[row][column - 1], tile[row][column + 1],
                      tile[row - 1][column], tile[row + 1][column], front, back);
        __syncthreads(); // or the next plane would overwrite what others still read
    }
}

LAUNCHER cudaError_t launch_stencil_original(convolution work, cudaStream_t stream)
{
    const box_grid boxes = boxes_for(work, (unsigned)work.planes, height, width);
    stencil_marching<<<block_count(boxes), dim3(width, height), 0, stream>>>(work, boxes);
    return cudaGetLastError();
}
