// A short march with wide loads, and no shared memory.
//
// A thread makes four floats in each of two rows of four planes. It asks for all that it needs
// before it uses any, so it waits for the memory only once. Much of that is its neighbours' too,
// and comes from L1. Rows must start at multiples of 16 bytes, so other widths go to the naive
// kernel.
#include "stencil.cuh"

constexpr int depth = 4, height = 2;
constexpr unsigned block_rows = 8, block_columns = 32;

struct neighbourhood {
    float4 vectors[depth + 2][height + 2]; // its four edges along x are not needed
    float left[depth][height], right[depth][height];
};

static __device__ float4 four_or_zeros(bool is_inside, const float *at)
{
    return is_inside ? __ldg((const float4 *)at) : float4{};
}

static __device__ void load_neighbourhood(neighbourhood &near, const convolution &c, point own)
{
    const float *const start = c.in + index_of(c, own.z, own.y, own.x);
    const ptrdiff_t row = c.columns, plane = c.rows * c.columns;
#pragma unroll
    for (int z = -1; z <= depth; z++) {
#pragma unroll
        for (int y = -1; y <= height; y++) {
            const bool is_own_plane = z >= 0 && z < depth, is_own_row = y >= 0 && y < height;
            const bool is_inside = own.z + z < c.planes && own.y + y < c.rows;
            const float *const at = start + z * plane + y * row;
            if (is_own_plane || is_own_row)
                near.vectors[z + 1][y + 1] = four_or_zeros(is_inside, at);
            if (is_own_plane && is_own_row) {
                near.left[z][y] = is_inside && own.x > 0 ? __ldg(at - 1) : 0;
                near.right[z][y] = is_inside && own.x + 4 < c.columns ? __ldg(at + 4) : 0;
            }
        }
    }
}

static __device__ float4 weigh_four(const stencil_weights &w, const neighbourhood &near, int z,
                                    int y)
{
    const float4 here = near.vectors[z + 1][y + 1];
    const float4 above = near.vectors[z + 1][y], below = near.vectors[z + 1][y + 2];
    const float4 front = near.vectors[z][y + 1], back = near.vectors[z + 2][y + 1];
    const float left = near.left[z][y], right = near.right[z][y];
    return make_float4(weigh(w, here.x, left, here.y, above.x, below.x, front.x, back.x),
                       weigh(w, here.y, here.x, here.z, above.y, below.y, front.y, back.y),
                       weigh(w, here.z, here.y, here.w, above.z, below.z, front.z, back.z),
                       weigh(w, here.w, here.z, right, above.w, below.w, front.w, back.w));
}

static __global__ void __launch_bounds__(block_rows *block_columns)
    stencil_wide(convolution c, box_grid boxes)
{
    const point first = corner_of_box(boxes);
    const point own = {first.z, first.y + height * threadIdx.y, first.x + 4 * threadIdx.x};
    if (own.y >= c.rows || own.x >= c.columns)
        return;
    neighbourhood near;
    load_neighbourhood(near, c, own);
    const stencil_weights w = load_weights(c);
#pragma unroll
    for (int z = 0; z < depth; z++) {
#pragma unroll
        for (int y = 0; y < height; y++)
            if (own.z + z < c.planes && own.y + y < c.rows)
                *(float4 *)&c.out[index_of(c, own.z + z, own.y + y, own.x)] =
                    weigh_four(w, near, z, y);
    }
}

LAUNCHER cudaError_t launch_stencil_tuned(convolution work, cudaStream_t stream)
{
    if (work.columns % 4 != 0)
        return launch_stencil_naive(work, stream);
    const box_grid boxes = boxes_for(work, depth, height * block_rows, 4 * block_columns);
    stencil_wide<<<block_count(boxes), dim3(block_columns, block_rows), 0, stream>>>(work, boxes);
    return cudaGetLastError();
}
