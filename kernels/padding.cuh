// Any shape for a kernel that needs round ones: copy the matrices into larger ones, with zeros.
//
// The copies move m k + k n + m n elements, where the product does m n k multiply-adds. So they
// cost a large product little, and the kernels are spared a slow second way to load their tiles.
#ifndef GPULAB_PADDING_CUH
#define GPULAB_PADDING_CUH

#include "product.h"
#include "tiles.cuh"

template <typename Element> struct matrix {
    Element *at;
    size_t rows, columns;
};

constexpr unsigned resize_block = 256, resize_rows = 8;

template <typename Element>
static __global__ void copy_with_zeros(matrix<const Element> from, matrix<Element> to,
                                       tile_grid tiles)
{
    const corner first = corner_of_tile(tiles);
    const size_t column = first.column + threadIdx.x;
    Element loaded[resize_rows] = {};
    for (unsigned i = 0; i < resize_rows; i++)
        if (first.row + i < from.rows && column < from.columns)
            loaded[i] = from.at[(first.row + i) * from.columns + column];
    for (unsigned i = 0; i < resize_rows; i++)
        if (first.row + i < to.rows && column < to.columns)
            to.at[(first.row + i) * to.columns + column] = loaded[i];
}

template <typename Element>
static cudaError_t resize(matrix<const Element> from, matrix<Element> to, cudaStream_t stream)
{
    const tile_grid tiles = tiles_for(to.rows, to.columns, resize_rows, resize_block);
    copy_with_zeros<<<block_count(tiles), resize_block, 0, stream>>>(from, to, tiles);
    return cudaGetLastError();
}

// Calls `launch` with n and k as multiples of `multiple`, and m as one of `m_multiple`.
template <typename Element>
static cudaError_t launch_padded(product_launcher *launch, const product &work, size_t multiple,
                                 cudaStream_t stream, size_t m_multiple = 1)
{
    const size_t m = round_up(work.m, m_multiple), n = round_up(work.n, multiple);
    const size_t k = round_up(work.k, multiple);
    Element *const a = (Element *)work.scratch, *const b = a + m * k, *const c = b + k * n;
    product padded = {work.a, work.b, work.c, m, n, k, nullptr};
    if (m != work.m || k != work.k) {
        RETURN_IF_ERROR(
            resize<Element>({(const Element *)work.a, work.m, work.k}, {a, m, k}, stream));
        padded.a = a;
    }
    if (k != work.k || n != work.n) {
        RETURN_IF_ERROR(
            resize<Element>({(const Element *)work.b, work.k, work.n}, {b, k, n}, stream));
        padded.b = b;
    }
    if (m == work.m && n == work.n)
        return launch(padded, stream);
    padded.c = c;
    RETURN_IF_ERROR(launch(padded, stream));
    return resize<Element>({c, m, n}, {(Element *)work.c, work.m, work.n}, stream);
}

#endif
