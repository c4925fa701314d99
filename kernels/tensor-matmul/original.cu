// The cudaTensorCoreGemm sample's method: tiles in shared memory, and several fragments for a warp.
//
// These are matmul's two ideas again, with a fragment in place of a float. A block shares its
// tiles, and a warp uses each fragment that it loads several times.
#include "tile-copier.cuh"
#include "wmma.cuh"

constexpr int tile = 128, depth = 64;
constexpr int down = 4, across = 2; // a warp's fragments
constexpr int warps_across = tile / (across * side), warps = tile / (down * side) * warps_across;
constexpr int block = warps * warp_size;

// The padding shifts each row by four banks.
template <int rows, int columns> struct alignas(32) padded_tile {
    static constexpr int pitch = columns + HALVES_IN_VECTOR;
    half elements[rows][pitch];

    __device__ half *at(int row, int column)
    {
        return &elements[row][column];
    }
};

static __global__ void __launch_bounds__(block, 2) multiply_in_tiles(product p, tile_grid tiles)
{
    __shared__ padded_tile<tile, depth> a;
    __shared__ padded_tile<depth, tile> b;
    const corner first = corner_of_tile(tiles);
    tile_copier<half, tile, depth, block> from_a((const half *)p.a, p.m, p.k, {first.row, 0});
    tile_copier<half, depth, tile, block> from_b((const half *)p.b, p.k, p.n, {0, first.column});
    const int warp = threadIdx.x / warp_size;
    const int row = warp / warps_across * down * side, column = warp % warps_across * across * side;

    c_fragment sums[down][across];
    for (int i = 0; i < down * across; i++)
        wmma::fill_fragment(sums[i / across][i % across], 0.0f);
    for (size_t start = 0; start < p.k; start += depth) {
        from_a.copy(a);
        from_b.copy(b);
        __syncthreads();
        for (int k = 0; k < depth; k += side) {
            b_fragment of_b[across];
            for (int j = 0; j < across; j++)
                wmma::load_matrix_sync(of_b[j], b.at(k, column + j * side), b.pitch);
            for (int i = 0; i < down; i++) {
                a_fragment of_a;
                wmma::load_matrix_sync(of_a, a.at(row + i * side, k), a.pitch);
                for (int j = 0; j < across; j++)
                    wmma::mma_sync(sums[i][j], of_a, of_b[j], sums[i][j]);
            }
        }
        __syncthreads();
        from_a.move_right();
        from_b.move_down();
    }
#pragma unroll
    for (int i = 0; i < down * across; i++)
        store_as_halves<warps>(
            sums[i / across][i % across], p,
            {first.row + row + i / across * side, first.column + column + i % across * side});
}

static cudaError_t launch_in_tiles(product work, cudaStream_t stream)
{
    const tile_grid tiles = tiles_for(work.m, work.n, tile, tile);
    multiply_in_tiles<<<block_count(tiles), block, 0, stream>>>(work, tiles);
    return cudaGetLastError();
}

LAUNCHER cudaError_t launch_tensor_original(product work, cudaStream_t stream)
{
    return launch_padded<half>(launch_in_tiles, work, HALVES_IN_VECTOR, stream);
}
